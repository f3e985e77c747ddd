#pragma once

#include <functional>
#include <memory>

#include "harness/command_line.hpp"
#include "harness/settings.hpp"
#include "harness/team.hpp"
#include "harness/workload.hpp"

namespace bench {

using workload_maker = std::function<std::unique_ptr<workload>(const settings&, team&)>;

/// Parses the arguments, runs the workload with a CSV row for each interval, and checks its answer.
/// Returns the program's exit status.
int run_program(command_line& flags, int argc, char** argv, const workload_maker& make);

/// The same for a `Workload(options, settings, team)`, where `flags` fill in `options`.
template <class Workload, class Options>
int run_program(command_line& flags, int argc, char** argv, const Options& options) {
  return run_program(flags, argc, argv, [&](const settings& config, team& threads) {
    return std::make_unique<Workload>(options, config, threads);
  });
}

}  // namespace bench
