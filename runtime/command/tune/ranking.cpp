#include "tune/ranking.hpp"

#include <algorithm>
#include <cmath>

namespace numatype::command {
namespace {

bool is_baseline(const contestant& each) { return each.options == run_options{}; }

bool is_withdrawn(const contestant& each) { return each.failures > 0 && !is_baseline(each); }

std::vector<contestant> gather(const std::vector<timed_run>& runs, bool only_final) {
  std::vector<contestant> field;
  for (const timed_run& run : runs) {
    if (only_final && run.when != stage::final) continue;
    auto entry = std::ranges::find(field, run.options, &contestant::options);
    if (entry == field.end()) entry = field.insert(entry, {run.options, {}});
    if (run.seconds) entry->seconds.push_back(*run.seconds);
    if (!run.failure.empty()) ++entry->failures;
  }
  std::erase_if(field, [](const contestant& each) { return each.seconds.empty(); });
  std::ranges::sort(field, {}, [](const contestant& each) {
    return std::pair(is_withdrawn(each), each.median());
  });
  return field;
}

/// The chance that times from one distribution would favour `winner` this much: a one-sided
/// Mann-Whitney test, by its normal approximation.
double chance_of_luck(const std::vector<double>& winner, const std::vector<double>& loser) {
  double wins = 0;
  for (const double ours : winner)
    for (const double theirs : loser)
      wins += ours == theirs ? 0.5 : static_cast<double>(ours < theirs);
  const auto pairs = static_cast<double>(winner.size() * loser.size());
  const double deviation =
      std::sqrt(pairs * static_cast<double>(winner.size() + loser.size() + 1) / 12);
  return std::erfc((wins - 0.5 - pairs / 2) / deviation / std::sqrt(2.0)) / 2;
}

std::size_t count_challengers(const ranking& ranked) {
  return ranked.contestants.size() - 1 - std::ranges::count_if(ranked.contestants, is_withdrawn);
}

std::string options_and_failures(const contestant& each) {
  if (each.failures == 0) return label_of(each.options);
  return label_of(each.options) + "  [" + std::to_string(each.failures) + " failed, " +
         std::to_string(each.seconds.size()) + " timed]";
}

std::string ranking_table(const ranking& ranked) {
  const bool is_brief = ranked.baseline().median() < 1;
  const std::string unit = is_brief ? " ms" : " s";
  const auto number = [&](double seconds) {
    return with_decimals(seconds * (is_brief ? 1000 : 1), is_brief ? 1 : 2);
  };

  std::vector<words> rows{{"rank", "median", "range", "speed", "options"}};
  for (const contestant& each : ranked.contestants) {
    const auto [least, most] = std::ranges::minmax(each.seconds);
    rows.push_back({std::to_string(rows.size()), number(each.median()) + unit,
                    number(least) + "-" + number(most) + unit,
                    with_decimals(ranked.speed_of(each), 2) + "x", options_and_failures(each)});
  }
  return as_table(rows, "rrrrl");
}

std::string conclusion(const ranking& ranked, const words& command) {
  const contestant& best = ranked.contestants.front();
  const std::size_t challengers = count_challengers(ranked);
  if (!ranked.is_of_final) return "These are first runs, from which nothing can be concluded.\n";
  if (challengers == 0) return "There is no other combination to compare.\n";
  if (is_baseline(best) && is_clear_win(best, ranked.contestants[1], challengers))
    return "The command is fastest with no options.\n";
  if (!ranked.winner())
    return "The differences between the best and no options are within the noise.\n";
  return "Best, at " + with_decimals(ranked.speed_of(best), 2) +
         " times the speed:\n    numatype run " + label_of(best.options) + " -- " +
         as_shell_line(command) + "\n";
}

}  // namespace

double contestant::median() const {
  std::vector<double> sorted = seconds;
  std::ranges::sort(sorted);
  return (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
}

const contestant& ranking::baseline() const {
  return *std::ranges::find_if(contestants, is_baseline);
}

std::optional<run_options> ranking::winner() const {
  if (!is_of_final || !is_clear_win(contestants.front(), baseline(), count_challengers(*this)))
    return std::nullopt;
  return contestants.front().options;
}

ranking rank(const std::vector<timed_run>& runs) {
  std::vector<contestant> finalists = gather(runs, /*only_final=*/true);
  if (std::ranges::any_of(finalists, is_baseline)) return {std::move(finalists), true};
  return {gather(runs, /*only_final=*/false), false};
}

bool is_clear_win(const contestant& winner, const contestant& baseline, std::size_t challengers) {
  constexpr double least_gain = 1.01, false_alarm_rate = 0.05;
  return baseline.median() >= least_gain * winner.median() &&
         chance_of_luck(winner.seconds, baseline.seconds) * static_cast<double>(challengers) <
             false_alarm_rate;
}

std::string describe(const ranking& ranked, const words& command) {
  return ranking_table(ranked) + "\n" + conclusion(ranked, command);
}

std::string label_of(const run_options& options) {
  return options == run_options{} ? "(none)" : join(as_arguments(options), " ");
}

}  // namespace numatype::command
