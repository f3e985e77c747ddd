// What audited_cases.py adds to the placement cases.
#pragma once

// First, because <linux/mempolicy.h> cannot follow <numaif.h>.
#include "../support/check.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <numatype.hpp>

template <class T>
void expect_clean_audit(const T& object, bool is_placed = true) {
  const numatype::audit_report report = numatype::audit(object);
  const bool is_clean = is_placed ? report && report.blocks() > 0 : report.blocks() == 0;
  if (!is_clean) std::puts(report.text().c_str());
  expect(is_clean, "a clean audit");
}

struct named_case {
  const char* name;
  int (*main)();
};

/// Each case has a process of its own, since it keeps its tally in globals.
inline int run_cases(std::initializer_list<named_case> cases) {
  int failures = 0;
  for (const named_case& each : cases) {
    std::printf("== %s\n", each.name);
    std::fflush(stdout);
    if (fork() == 0) std::exit(each.main());
    int status = -1;
    wait(&status);
    if (status != 0) std::printf("FAILED: %s\n", each.name);
    failures += static_cast<int>(status != 0);
  }
  std::printf("%d of %zu cases failed\n", failures, cases.size());
  return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
