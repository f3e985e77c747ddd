// Runs a test in a process of its own.
#pragma once

#include <catch2/catch.hpp>
#include <csignal>

#include "process.hpp"

/// Runs `body` in a child, which neither a signal nor an exception takes back into Catch2. The
/// parent places nothing, so each child meets a runtime that has not been used.
template <class Body>
bool passes_alone(Body body) {
  return kernel::holds_in_child([&]() noexcept {
    for (const int fatal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV}) {
      std::signal(fatal, [](int number) { require(false, "SIG%s", sigabbrev_np(number)); });
    }
    std::signal(SIGALRM, [](int) { require(false, "the process hangs"); });
    alarm(kernel::seconds_allowed(30));
    body();
    return true;
  });
}

template <class Body>
void check_alone(Body body) {
  CHECK(passes_alone(body));
}
