// One timed run: of a command, or of a client against a server that is started for it.
#pragma once

#include <optional>
#include <string>

#include "launch.hpp"
#include "tune/contest.hpp"
#include "tune/waiting.hpp"

namespace numatype::command {

/// What surrounds the user's command. Each is a line for a shell, or empty.
struct procedure {
  std::string setup;
  std::string ready;
  std::string client;  // with one, the command is a server
  std::string stop;
  std::string cleanup;
  time_limit timeout;  // for each step
};

struct trial {
  outcome result;
  std::string output;  // the end of what a failed step, and the server, wrote
};

/// Nothing is left running. An interruption before the timed step has ended gives neither a time
/// nor a failure.
trial run_trial(const launch& prepared, const procedure& steps);

}  // namespace numatype::command
