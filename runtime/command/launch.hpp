// A program and the settings to start it with: everything worked out, nothing changed yet.
#pragma once

#include <optional>
#include <string>

#include "plan.hpp"

namespace numatype::command {

struct launch {
  std::string program;
  words arguments;
  plan changes;
};

launch prepare_launch(const words& command, const run_options& options, const machine& host,
                      std::optional<int> node = std::nullopt);

/// Changes this process, and then replaces it with the program.
[[noreturn]] void start(const launch& prepared);

}  // namespace numatype::command
