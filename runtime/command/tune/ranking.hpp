// What a contest's runs show, and whether the winner won by more than chance.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tune/contest.hpp"

namespace numatype::command {

struct contestant {
  run_options options;
  std::vector<double> seconds;  // never empty
  int failures = 0;

  [[nodiscard]] double median() const;
};

struct ranking {
  /// Fastest first, but challengers that failed come last. Empty, or with the baseline among them.
  std::vector<contestant> contestants;
  /// Otherwise the baseline has no time in the final, and all earlier times stand in.
  bool is_of_final = true;

  [[nodiscard]] const contestant& baseline() const;

  /// How many times as fast as the baseline.
  [[nodiscard]] double speed_of(const contestant& each) const {
    return baseline().median() / each.median();
  }

  /// The options to recommend, if any.
  [[nodiscard]] std::optional<run_options> winner() const;
};

ranking rank(const std::vector<timed_run>& runs);

/// Whether `winner` beat `baseline` by more than the best of `challengers` would by luck.
bool is_clear_win(const contestant& winner, const contestant& baseline, std::size_t challengers);

/// The table, and the conclusion.
std::string describe(const ranking& ranked, const words& command);

/// The arguments in one line, or "(none)".
std::string label_of(const run_options& options);

}  // namespace numatype::command
