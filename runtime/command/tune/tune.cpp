#include "tune/tune.hpp"

#include <unistd.h>

#include <algorithm>
#include <set>

#include "allocators.hpp"
#include "failure.hpp"
#include "output_files.hpp"
#include "signals.hpp"
#include "tune/results.hpp"

namespace numatype::command {
namespace {

/// One line that is rewritten on a terminal, and a line a run elsewhere.
class progress {
 public:
  explicit progress(std::size_t total) : total_(total) {}

  void show(const std::string& label) {
    const std::string line =
        "[" + std::to_string(++done_) + "/" + std::to_string(total_) + "] " + label;
    // A line that wrapped could not be erased, so wrapping is off while it is printed.
    std::fprintf(stderr, is_terminal_ ? "\r\033[?7l%s\033[K\033[?7h" : "%s\n", line.c_str());
  }

  void erase() const {
    if (is_terminal_) std::fputs("\r\033[K", stderr);
  }

 private:
  std::size_t total_;
  std::size_t done_ = 0;
  bool is_terminal_ = isatty(STDERR_FILENO) != 0;
};

words installed_allocators() {
  words names;
  for (const allocator& each : all_allocators()) {
    if (find_library(each))
      names.push_back(each.name);
    else if (!each.libraries.empty())
      say("not trying " + each.name + ": it needs the Debian package " + each.package);
  }
  return names;
}

option_values values_to_try(const option_values& chosen, const machine& host) {
  const bool tries_all_allocators = !chosen.contains("--allocator");
  option_values values =
      values_worth_trying(host, tries_all_allocators ? installed_allocators() : words());
  for (const auto& [flag, list] : chosen) values[flag] = list;
  return values;
}

/// Leaves out, with the reason, what would not run as its options say.
void drop_ineffective(std::vector<run_options>& candidates, const words& command,
                      const machine& host) {
  std::set<std::string> reasons;
  std::erase_if(candidates, [&](const run_options& options) {
    const words shortfalls = prepare_launch(command, options, host).changes.shortfalls;
    reasons.insert(shortfalls.begin(), shortfalls.end());
    return !shortfalls.empty();
  });
  for (const std::string& reason : reasons) say("not trying some combinations: " + reason);
}

/// A server may fail in the same way under many combinations, and once is enough to read it.
void report_failure(const trial& failed, const run_options& options) {
  static std::set<std::string> explained;
  const std::string& reason = failed.result.failure;
  const bool is_baseline = options == run_options{};
  if (explained.insert((is_baseline ? "baseline: " : "") + reason).second)
    std::fputs(failed.output.c_str(), stderr);
  say((is_baseline ? "with no options, " : "dropping " + label_of(options) + ": ") + reason);
}

/// Not even a failure of our own may cost the timings so far.
trial try_once(const words& command, const run_options& options, const procedure& steps,
               const machine& host) {
  try {
    return run_trial(prepare_launch(command, options, host), steps);
  } catch (const failure& failed) {
    return {{std::nullopt, failed.status, "the run could not be started"},
            std::string(failed.what()) + "\n"};
  }
}

std::vector<timed_run> time_all(const std::vector<run_options>& candidates, const words& command,
                                const tune_options& asked, const machine& host) {
  progress shown(count_runs(candidates.size(), asked.rounds));
  const stopwatch time = [&](const run_options& options) -> std::optional<outcome> {
    if (interruption() != 0) return std::nullopt;
    shown.show(label_of(options));
    const trial tried = try_once(command, options, asked.steps, host);
    shown.erase();
    if (!tried.result.failure.empty())
      report_failure(tried, options);
    else if (!tried.result.seconds)
      return std::nullopt;
    return tried.result;
  };
  return hold_contest(candidates, asked.rounds, time);
}

void print_ranking(const results& found, std::size_t candidates) {
  const ranking ranked = rank(found.runs);
  if (candidates > most_finalists && ranked.is_of_final)
    std::printf("Of %zu combinations, these were fastest in a first run.\n\n", candidates);
  std::fputs(describe(ranked, found.command).c_str(), stdout);
  std::fflush(stdout);
}

/// Gives a status, so that one file's failure does not cost the other.
int save(const std::optional<std::string>& path, const std::string& text) {
  try {
    if (path) write_file(*path, text);
    return 0;
  } catch (const failure& failed) {
    say(failed.what());
    return failed.status;
  }
}

int status_with_no_options(const std::vector<timed_run>& runs) {
  const auto failed = std::ranges::find_if(
      runs, [](const timed_run& run) { return run.status != 0 && run.options == run_options{}; });
  return failed != runs.end() ? failed->status : 0;
}

}  // namespace

int tune(const words& command, const tune_options& asked) {
  check_output_files({"--json", asked.json_file}, {"--csv", asked.csv_file});
  const machine host = read_machine();
  std::vector<run_options> candidates = combine(values_to_try(asked.values, host));
  drop_ineffective(candidates, command, host);

  hold_signals();
  results found{command, asked.steps.client, time_all(candidates, command, asked, host)};
  found.was_interrupted = interruption() != 0;
  const int status = status_with_no_options(found.runs);
  if (status != 0 && found.runs.size() == 1 && !found.was_interrupted)
    throw failure(status, "cannot tune a command whose first run fails");

  int unsaved = 0;
  if (!found.runs.empty() && found.runs.front().seconds) {
    print_ranking(found, candidates.size());
    unsaved = save(asked.json_file, as_json(found));
    unsaved |= save(asked.csv_file, as_csv(found));
  }
  if (!found.was_interrupted) return status != 0 ? status : unsaved;
  say("interrupted after " + std::to_string(found.runs.size()) + " of " +
      std::to_string(count_runs(candidates.size(), asked.rounds)) + " runs");
  die_of(interruption());
}

}  // namespace numatype::command
