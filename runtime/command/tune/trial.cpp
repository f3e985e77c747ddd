#include "tune/trial.hpp"

#include <unistd.h>

#include <list>

#include "failure.hpp"
#include "process.hpp"
#include "tune/job.hpp"

namespace numatype::command {
namespace {

using namespace std::chrono_literals;
using clock = std::chrono::steady_clock;

constexpr int timed_out = 124;  // as from timeout

/// Many servers and scripts complain on standard output.
void keep_standard_output() { dup2(STDERR_FILENO, STDOUT_FILENO); }

class trial_runner {
 public:
  trial_runner(const launch& prepared, const procedure& steps)
      : prepared_(prepared), steps_(steps) {}

  trial run() {
    if (run_line("--setup", steps_.setup, steps_.timeout, on_signal::give_up))
      steps_.client.empty() ? time_command() : time_client();
    run_line("--cleanup", steps_.cleanup, steps_.timeout, on_signal::finish);
    jobs_.clear();
    return found_;
  }

 private:
  job& start_line(const std::string& line, on_signal reaction) {
    const auto body = [&] {
      keep_standard_output();
      execute("/bin/sh", {"sh", "-c", line});
    };
    return jobs_.emplace_back(
        body, reaction == on_signal::finish ? process_group::separate : process_group::shared);
  }

  /// The first failure is the one that counts.
  bool fail(int status, const std::string& reason, job& failed) {
    const std::string output = failed.last_output();
    if (found_.result.failure.empty()) {
      found_.result.status = status;
      found_.result.failure = reason;
      found_.output = output;
    }
    return false;
  }

  bool fail_by_status(const std::string& name, job& failed) {
    const int status = *failed.status();
    return fail(status,
                status == 128 + SIGTTIN ? name + " waited for the terminal"
                                        : name + " ended with status " + std::to_string(status),
                failed);
  }

  /// A wait has ended early.
  bool give_up(const std::string& reason, time_limit limit, job& running) {
    if (interruption() == 0)
      return fail(timed_out, reason + " within " + as_number(limit->count()) + " s", running);
    running.stop();
    return false;
  }

  bool succeeds(const std::string& name, job& running, time_limit limit, on_signal reaction) {
    if (!wait_until([&] { return running.status().has_value(); }, limit, reaction))
      return give_up(name + " did not end", limit, running);
    // It has had the signal too, so neither its status nor its time says anything.
    if (reaction == on_signal::give_up && interruption() != 0) return false;
    return running.status() == 0 || fail_by_status(name, running);
  }

  /// What it leaves running lasts to the end of the trial.
  bool run_line(const std::string& flag, const std::string& line, time_limit limit,
                on_signal reaction) {
    return line.empty() || succeeds(flag, start_line(line, reaction), limit, reaction);
  }

  void time(const std::string& name, job& timed) {
    if (succeeds(name, timed, steps_.timeout, on_signal::give_up))
      found_.result.seconds = timed.seconds();
    timed.stop();
  }

  void time_command() {
    job command([&] { start(prepared_); }, process_group::shared);
    time("the command", command);
  }

  void time_client() {
    job server(
        [&] {
          keep_standard_output();
          start(prepared_);
        },
        process_group::separate);
    const bool is_up = becomes_ready(server);
    if (is_up) time_against(server);
    stop(server, is_up);
    if (!found_.result.failure.empty() && !has_server_failed_)
      found_.output = server.last_output() + found_.output;
  }

  void time_against(job& server) {
    job& client = jobs_.emplace_back([&] { execute("/bin/sh", {"sh", "-c", steps_.client}); },
                                     process_group::shared);
    time("the client", client);
    if (server.status().value_or(0) == 0) return;
    // Whatever the client met or measured, this is the cause.
    found_ = {};
    fail_server(server);
  }

  bool fail_server(job& server) {
    has_server_failed_ = true;
    return server.status() == 0
               ? fail(cannot_set_up, "the server ended before it was ready and left no process",
                      server)
               : fail_by_status("the server", server);
  }

  /// Unlike a client's, these waits have a limit even if the user gives none.
  [[nodiscard]] time_limit patience() const { return steps_.timeout.value_or(60s); }

  bool becomes_ready(job& server) {
    // A command such as `pg_ctl start` succeeds, and leaves the server running.
    const auto is_gone = [&] { return server.is_over() || server.status().value_or(0) != 0; };
    const clock::time_point started = clock::now();
    const auto left = [&] { return *patience() - (clock::now() - started); };
    for (;; jobs_.pop_back()) {
      job& probe = start_line(steps_.ready, on_signal::give_up);
      const bool has_answered =
          wait_until([&] { return probe.status() || is_gone(); }, left(), on_signal::give_up);
      if (is_gone()) return fail_server(server);
      if (probe.status() == 0) return true;
      if (probe.status() == cannot_execute || probe.status() == not_found)
        return fail_by_status("--ready", probe);
      if (has_answered) wait_until(is_gone, 50ms, on_signal::give_up);
      if (interruption() != 0 || left() <= 0s)
        return give_up("--ready did not succeed", patience(), probe);
    }
  }

  void ask_to_stop(job& server, bool is_up) {
    const bool is_daemon = server.status().has_value();
    const auto has_stopped = [&] {
      return is_daemon ? server.is_over() : server.status().has_value();
    };
    const trial before = found_;
    const bool was_asked = run_line("--stop", steps_.stop, patience(), on_signal::finish);
    // A server that never answered may not have heard, but a launcher can have started anything.
    if (!is_up)
      found_ = before;
    else if (was_asked && !wait_until(has_stopped, patience(), on_signal::finish))
      say("the server went on after --stop, so it gets SIGTERM");
  }

  void stop(job& server, bool is_up) {
    if (!steps_.stop.empty()) ask_to_stop(server, is_up);
    if (!server.stop(patience()))
      say("the server went on after SIGTERM, so it was killed: see --stop");
  }

  const launch& prepared_;
  const procedure& steps_;
  std::list<job> jobs_;
  trial found_;
  bool has_server_failed_ = false;
};

}  // namespace

trial run_trial(const launch& prepared, const procedure& steps) {
  return trial_runner(prepared, steps).run();
}

}  // namespace numatype::command
