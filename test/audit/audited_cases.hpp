// What audited_cases.py adds to the placement cases.
#pragma once

// First, because <linux/mempolicy.h> cannot follow <numaif.h>.
#include "../cases/check.hpp"

#include <cstdio>
#include <initializer_list>
#include <numatype.hpp>
#include <string_view>

template <class T>
void expect_clean_audit(const T& object) {
  const numatype::audit_report report = numatype::audit(object);
  std::puts(report.text().c_str());
  expect(report && report.blocks() > 0, "a clean audit");
}

struct named_case {
  const char* name;
  int (*main)();
};

/// Without a name, lists the cases.
inline int run_case(const char* name, std::initializer_list<named_case> cases) {
  for (const named_case& each : cases) {
    if (name == nullptr)
      std::puts(each.name);
    else if (std::string_view(name) == each.name)
      return each.main();
  }
  return name == nullptr ? EXIT_SUCCESS : EXIT_FAILURE;
}
