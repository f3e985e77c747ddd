#include "contest.hpp"

#include <algorithm>
#include <cmath>
#include <random>

namespace numatype::command {
namespace {

bool is_baseline(const contestant& each) { return each.options == run_options{}; }

void hold_round(std::vector<contestant>& field, const stopwatch& time) {
  static std::mt19937 random(std::random_device{}());
  std::ranges::shuffle(field, random);
  for (contestant& each : field) {
    if (const auto seconds = time(each.options))
      each.seconds.push_back(*seconds);
    else
      each.seconds.clear();
  }
  std::erase_if(field, [](const contestant& each) { return each.seconds.empty(); });
}

void keep_fastest(std::vector<contestant>& field, std::size_t count, const stopwatch& time) {
  hold_round(field, time);
  std::ranges::sort(field, {}, &contestant::median);
  field.resize(std::min(field.size(), count));
  for (contestant& each : field) each.seconds.clear();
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

std::string ranking_table(const std::vector<contestant>& ranking, const contestant& baseline) {
  const bool is_brief = baseline.median() < 1;
  const std::string unit = is_brief ? " ms" : " s";
  const auto number = [&](double seconds) {
    return with_decimals(seconds * (is_brief ? 1000 : 1), is_brief ? 1 : 2);
  };

  std::vector<words> rows{{"rank", "median", "range", "speed", "options"}};
  for (const contestant& each : ranking) {
    const auto [least, most] = std::ranges::minmax(each.seconds);
    rows.push_back({std::to_string(rows.size()), number(each.median()) + unit,
                    number(least) + "-" + number(most) + unit,
                    with_decimals(baseline.median() / each.median(), 2) + "x",
                    is_baseline(each) ? "(none)" : join(as_arguments(each.options), " ")});
  }
  return as_table(rows, "rrrrl");
}

std::string conclusion(const std::vector<contestant>& ranking, const contestant& baseline,
                       const words& command) {
  const contestant& best = ranking.front();
  const std::size_t challengers = ranking.size() - 1;
  if (challengers == 0) return "No options could be tried.\n";
  if (is_baseline(best) && is_clear_win(best, ranking[1], challengers))
    return "The command is fastest with no options.\n";
  if (!is_clear_win(best, baseline, challengers))
    return "The differences between the best and no options are within the noise.\n";
  return "Best, at " + with_decimals(baseline.median() / best.median(), 2) +
         " times the speed:\n    numatype run " + join(as_arguments(best.options), " ") + " -- " +
         as_shell_line(command) + "\n";
}

}  // namespace

double contestant::median() const {
  std::vector<double> sorted = seconds;
  std::ranges::sort(sorted);
  return (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
}

std::size_t count_runs(std::size_t candidates, int rounds) {
  if (candidates <= most_finalists) return candidates * rounds;
  return candidates - 1 + most_finalists * rounds;
}

std::vector<contestant> hold_contest(const std::vector<run_options>& candidates, int rounds,
                                     const stopwatch& time) {
  std::vector<contestant> field;
  for (std::size_t i = 1; i < candidates.size(); ++i) field.push_back({candidates[i], {}});
  if (candidates.size() > most_finalists) keep_fastest(field, most_finalists - 1, time);
  field.push_back({candidates.front(), {}});

  for (int round = 0; round < rounds; ++round) hold_round(field, time);
  std::ranges::sort(field, {}, &contestant::median);
  return field;
}

bool is_clear_win(const contestant& winner, const contestant& baseline, std::size_t challengers) {
  constexpr double least_gain = 1.01, false_alarm_rate = 0.05;
  return baseline.median() >= least_gain * winner.median() &&
         chance_of_luck(winner.seconds, baseline.seconds) * static_cast<double>(challengers) <
             false_alarm_rate;
}

std::string describe_ranking(const std::vector<contestant>& ranking, const words& command) {
  const contestant& baseline = *std::ranges::find_if(ranking, is_baseline);
  return ranking_table(ranking, baseline) + "\n" + conclusion(ranking, baseline, command);
}

}  // namespace numatype::command
