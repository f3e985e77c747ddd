#include "run.hpp"

#include <sys/wait.h>

#include <csignal>
#include <cstdlib>
#include <map>

#include "failure.hpp"
#include "launch.hpp"
#include "process.hpp"
#include "signals.hpp"

namespace numatype::command {
namespace {

using nodes_by_pid = std::map<pid_t, int>;

void report_shortfalls(const launch& prepared) {
  const words& shortfalls = prepared.changes.shortfalls;
  for (const std::string& line : shortfalls) say(line);
  if (!shortfalls.empty() && is_strict())
    throw failure(cannot_set_up, "not starting, because NUMATYPE_STRICT is set");
}

words with_node(words command, int node) {
  constexpr std::string_view placeholder = "{node}";
  for (std::string& word : command)
    for (std::size_t at = 0; (at = word.find(placeholder, at)) != std::string::npos;)
      word.replace(at, placeholder.size(), std::to_string(node));
  return command;
}

std::map<int, launch> prepare_instances(const words& command, const run_options& options) {
  if (options.memory == "interleave" || node_in(options.memory))
    throw failure(bad_arguments, "--per-node cannot go with --memory " + options.memory +
                                     ": each instance keeps to its own node");
  const machine host = read_machine();
  std::map<int, launch> instances;
  for (const int node : host.usable_nodes())
    instances[node] = prepare_launch(with_node(command, node), options, host, node);
  if (instances.empty())
    throw failure(cannot_set_up, "--per-node: this process has no node with both CPUs and memory");
  return instances;
}

void reap(nodes_by_pid& running, int& first_failure) {
  int wait_status = 0;
  for (pid_t ended = 0; (ended = waitpid(-1, &wait_status, WNOHANG)) > 0;) {
    const auto instance = running.extract(ended);
    const int status = shell_status(wait_status);
    if (instance.empty() || status == 0) continue;
    say("the instance on node " + std::to_string(instance.mapped()) + " ended with status " +
        std::to_string(status));
    if (first_failure == 0) first_failure = status;
  }
}

int supervise(nodes_by_pid running, const sigset_t& signals) {
  int first_failure = 0;
  while (!running.empty()) {
    siginfo_t signal{};
    if (sigwaitinfo(&signals, &signal) < 0) continue;
    if (signal.si_signo == SIGCHLD)
      reap(running, first_failure);
    else
      for (const auto& instance : running) forward(signal, instance.first);
  }
  return first_failure;
}

}  // namespace

void run(const words& command, const run_options& options) {
  const launch prepared = prepare_launch(command, options, read_machine());
  report_shortfalls(prepared);
  start(prepared);
}

int run_per_node(const words& command, const run_options& options) {
  const std::map<int, launch> instances = prepare_instances(command, options);
  report_shortfalls(instances.begin()->second);

  // Blocked before the first instance starts, so that no signal is lost.
  const sigset_t signals = awaited_signals();
  sigset_t blocked_before;
  sigprocmask(SIG_BLOCK, &signals, &blocked_before);

  nodes_by_pid running;
  for (const auto& [node, prepared] : instances) {
    const pid_t child = start_child([&] {
      sigprocmask(SIG_SETMASK, &blocked_before, nullptr);
      start(prepared);
    });
    running[child] = node;
  }
  return supervise(running, signals);
}

}  // namespace numatype::command
