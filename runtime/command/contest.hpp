// Times candidates against each other, and says whether the winner won by more than chance.
//
// Many candidates first run once each. The fastest few then run repeatedly against the baseline, in
// rounds of random order, so that drift in the machine falls on all alike. Only those later times
// count: the first ones were picked for being short.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "options.hpp"

namespace numatype::command {

inline constexpr std::size_t most_finalists = 8;  // with the baseline

struct contestant {
  run_options options;
  std::vector<double> seconds;

  [[nodiscard]] double median() const;
};

/// Runs the command once. Gives its time, or nothing if it failed, which ends that candidate.
using stopwatch = std::function<std::optional<double>(const run_options&)>;

/// How often `hold_contest` calls the stopwatch if nothing fails.
std::size_t count_runs(std::size_t candidates, int rounds);

/// The finalists, fastest first. The first candidate is the baseline, and must not fail.
std::vector<contestant> hold_contest(const std::vector<run_options>& candidates, int rounds,
                                     const stopwatch& time);

/// Whether `winner` beat `baseline` by more than the best of `challengers` would by luck.
bool is_clear_win(const contestant& winner, const contestant& baseline, std::size_t challengers);

/// The table, and the conclusion.
std::string describe_ranking(const std::vector<contestant>& ranking, const words& command);

}  // namespace numatype::command
