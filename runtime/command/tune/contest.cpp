#include "tune/contest.hpp"

#include <algorithm>
#include <random>

namespace numatype::command {
namespace {

using field = std::vector<run_options>;

class contest {
 public:
  explicit contest(const stopwatch& time) : time_(time) {}

  /// The runs of this round that succeeded.
  std::vector<timed_run> hold_round(field entrants, stage when) {
    static std::mt19937 random(std::random_device{}());
    std::ranges::shuffle(entrants, random);
    std::vector<timed_run> sound;
    for (const run_options& options : entrants) {
      const std::optional<outcome> result = has_ended_ ? std::nullopt : time_(options);
      has_ended_ = !result;
      if (has_ended_) break;
      runs.push_back({*result, options, when});
      if (result->failure.empty()) sound.push_back(runs.back());
    }
    return sound;
  }

  std::vector<timed_run> runs;

 private:
  const stopwatch& time_;
  bool has_ended_ = false;
};

field challengers_in(const std::vector<timed_run>& runs) {
  field challengers;
  for (const timed_run& run : runs)
    if (run.options != run_options{}) challengers.push_back(run.options);
  return challengers;
}

field fastest_in(std::vector<timed_run> runs, std::size_t count) {
  std::ranges::sort(runs, {}, &timed_run::seconds);
  runs.resize(std::min(runs.size(), count));
  return challengers_in(runs);
}

}  // namespace

const char* name_of(stage when) {
  return std::array{"warm-up", "heat", "final"}[static_cast<int>(when)];
}

std::size_t count_runs(std::size_t candidates, int rounds) {
  const std::size_t heat = candidates > most_finalists ? candidates - 1 : 0;
  return 1 + heat + std::min(candidates, most_finalists) * rounds;
}

std::vector<timed_run> hold_contest(const std::vector<run_options>& candidates, int rounds,
                                    const stopwatch& time) {
  contest held(time);
  if (held.hold_round({candidates.front()}, stage::warm_up).empty()) return held.runs;

  field entrants(candidates.begin() + 1, candidates.end());
  if (candidates.size() > most_finalists)
    entrants = fastest_in(held.hold_round(entrants, stage::heat), most_finalists - 1);
  for (int round = 0; round < rounds; ++round) {
    entrants.push_back(candidates.front());
    entrants = challengers_in(held.hold_round(entrants, stage::final));
  }
  return held.runs;
}

}  // namespace numatype::command
