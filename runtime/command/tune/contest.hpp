// Which candidate is timed when.
//
// Many candidates first run once each. The fastest few then run repeatedly against the baseline, in
// rounds of random order, so that drift in the machine falls on all alike. Only those later times
// count: the first ones were picked for being short.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "options.hpp"

namespace numatype::command {

inline constexpr std::size_t most_finalists = 8;  // with the baseline

enum class stage { warm_up, heat, final };

const char* name_of(stage);

/// A run has both a time and a failure if a step after the timed one failed.
struct outcome {
  std::optional<double> seconds;
  int status = 0;
  std::string failure{};
};

struct timed_run : outcome {
  run_options options;
  stage when;
};

/// Runs the command once. Nothing ends the contest.
using stopwatch = std::function<std::optional<outcome>(const run_options&)>;

/// How often `hold_contest` calls the stopwatch if nothing fails.
std::size_t count_runs(std::size_t candidates, int rounds);

/// Every run, in order. The first candidate is the baseline: if its first run fails, there is no
/// other. Any other candidate that fails runs no more.
std::vector<timed_run> hold_contest(const std::vector<run_options>& candidates, int rounds,
                                    const stopwatch& time);

}  // namespace numatype::command
