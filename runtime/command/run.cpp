#include "run.hpp"

#include <csignal>
#include <cstdlib>
#include <map>

#include "failure.hpp"
#include "group_witness.hpp"
#include "launch.hpp"
#include "placeholders.hpp"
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

launch prepare_instance(words command, const run_options& options, const machine& host,
                        const machine_node& node, std::size_t index) {
  const variables values = instance_values(node, index);
  for (std::string& word : command) word = fill_in(word, values);
  launch prepared = prepare_launch(command, options, host, node.id);
  prepared.changes.environment.merge(as_environment(values));
  return prepared;
}

std::map<int, launch> prepare_instances(const words& command, const run_options& options) {
  if (options.memory == "interleave" || node_in(options.memory))
    throw failure(bad_arguments, "--per-node cannot go with --memory " + options.memory +
                                     ": each instance keeps to its own node");
  const machine host = read_machine();
  std::map<int, launch> instances;
  for (const machine_node& node : host.nodes)
    if (node.is_usable())
      instances.emplace(node.id, prepare_instance(command, options, host, node, instances.size()));
  if (instances.empty())
    throw failure(cannot_set_up, "--per-node: this process has no node with both CPUs and memory");
  return instances;
}

/// Gives the status of the first instance to fail, or 0.
int await_instances(const nodes_by_pid& running, const sigset_t& signals, group_witness& witness) {
  std::vector<pid_t> processes;
  for (const auto& instance : running) processes.push_back(instance.first);
  int first_failure = 0;
  witness.supervise(processes, signals, [&](pid_t ended, int wait_status) {
    const int status = shell_status(wait_status);
    if (status == 0) return;
    say("the instance on node " + std::to_string(running.at(ended)) + " ended with status " +
        std::to_string(status));
    if (first_failure == 0) first_failure = status;
  });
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

  group_witness witness;
  nodes_by_pid running;
  for (const auto& [node, prepared] : instances) {
    const pid_t child = start_child([&] {
      sigprocmask(SIG_SETMASK, &blocked_before, nullptr);
      start(prepared);
    });
    running[child] = node;
  }
  return await_instances(running, signals, witness);
}

}  // namespace numatype::command
