// Runs the programs of a unit, and gives each one line of output.
#pragma once

#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <numatype/nodes.hpp>

#include "poison.hpp"
#include "values.hpp"

/// Between top-level statements no new block may be placed.
[[gnu::noinline]] inline void end_step() {
  const auto block = std::make_unique<int>();
  show("placed", numatype::node_of(block.get()).has_value() ? 1 : 0);
  poison_stack();
}

/// A process of its own keeps one program's crash from hiding the rest.
[[gnu::noinline]] inline void run_program(unsigned seed, void (*program)()) {
  constexpr unsigned seconds_allowed = 10;
  std::printf("\nseed %u: ", seed);
  std::fflush(stdout);
  if (fork() == 0) {
    alarm(seconds_allowed);
    // The program's own statics are destroyed before this, and the unit's globals by the parent.
    std::atexit([] { _exit(std::fflush(stdout)); });
    poison_stack();
    program();
    std::exit(EXIT_SUCCESS);
  }
  int status = -1;
  wait(&status);
  if (WIFSIGNALED(status)) {
    std::printf("died: %s", strsignal(WTERMSIG(status)));
  } else if (status != 0) {
    std::printf("died: exit status %d", WEXITSTATUS(status));
  }
}
