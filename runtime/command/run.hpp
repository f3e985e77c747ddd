// `numatype run`.
#pragma once

#include "options.hpp"

namespace numatype::command {

/// Replaces this process with the command.
[[noreturn]] void run(const words& command, const run_options& options);

/// Runs one instance on each usable node. Returns the status of the first to fail, or 0.
int run_per_node(const words& command, const run_options& options);

}  // namespace numatype::command
