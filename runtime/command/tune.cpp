#include "tune.hpp"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <set>

#include "allocators.hpp"
#include "contest.hpp"
#include "failure.hpp"
#include "launch.hpp"
#include "process.hpp"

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

struct trial {
  int status;
  double seconds;
  std::string errors;
};

trial run_once(const launch& prepared) {
  const captured_output errors;
  const auto started = std::chrono::steady_clock::now();
  const int status = wait_for(start_child([&] {
    discard(STDIN_FILENO);
    discard(STDOUT_FILENO);
    errors.capture(STDERR_FILENO);
    start(prepared);
  }));
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - started;
  return {status, took.count(), status == 0 ? "" : errors.text()};
}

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

void report_failure(const trial& failed, const std::string& label) {
  const std::string status = "status " + std::to_string(failed.status);
  if (!label.empty()) return say("dropping " + label + ": the command ended with " + status);
  std::fputs(failed.errors.c_str(), stderr);
  throw failure(failed.status, "cannot tune a command that ends with " + status);
}

}  // namespace

void tune(const words& command, const option_values& chosen, int rounds) {
  const machine host = read_machine();
  std::vector<run_options> candidates = combine(values_to_try(chosen, host));
  drop_ineffective(candidates, command, host);

  progress shown(1 + count_runs(candidates.size(), rounds));
  const stopwatch time = [&](const run_options& options) -> std::optional<double> {
    const std::string label = join(as_arguments(options), " ");
    shown.show(label.empty() ? "(none)" : label);
    const trial result = run_once(prepare_launch(command, options, host));
    shown.erase();
    if (result.status == 0) return result.seconds;
    report_failure(result, label);
    return std::nullopt;
  };

  time({});  // fills the page cache
  const std::vector<contestant> ranking = hold_contest(candidates, rounds, time);
  if (candidates.size() > most_finalists)
    std::printf("Of %zu combinations, these were fastest in a first run.\n\n", candidates.size());
  std::fputs(describe_ranking(ranking, command).c_str(), stdout);
}

}  // namespace numatype::command
