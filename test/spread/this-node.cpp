#include <sys/wait.h>

#include <atomic>

#include "nodes.hpp"

using numatype::physical_node;
using numatype::this_node;

namespace {

int lowest_nearest_to(int physical) {
  const auto away = [=](int k) {
    return physical_node(k) == physical ? 0 : numa_distance(physical, physical_node(k));
  };
  int best = 0;
  for (int k = 1; k < logical_nodes; ++k) best = away(k) < away(best) ? k : best;
  return best;
}

void check_unpinned() {
  on_each_cpu([](int physical) {
    for (int time = 0; time < 2; ++time) {
      expect(this_node() == lowest_nearest_to(physical), "an unpinned thread goes by its CPU");
    }
  });
}

void check_pinned() {
  for (const int k : {0, 1, 2, 3, 4, 31}) {
    run_on(k, [k] {
      for (int time = 0; time < 2; ++time) expect(this_node() == k, "a pinned thread has its node");
    });
  }
}

void check_joining() {
  on_each_cpu([](int physical) {
    expect(this_node() == lowest_nearest_to(physical), "before it joins");
    for (const int k : {5, 2}) {
      numatype::join_node(k);
      expect(this_node() == k, "a thread has the node that it joined");
      std::thread([k] { expect(this_node() == k, "and so have those that it starts"); }).join();
    }
    numatype::join_node(numatype::ordinary);
    expect(this_node() != 5, "a thread that has left goes by its CPU");
  });
}

void check_thread_that_moves_itself() {
  on_each_cpu([](int physical) {
    const int cpu = sched_getcpu();
    run_on(0, [=] {
      cpu_set_t given;
      sched_getaffinity(0, sizeof given, &given);
      expect(this_node() == 0, "before it moves");
      move_to_cpu(cpu);
      expect(this_node() == (CPU_ISSET(cpu, &given) ? 0 : lowest_nearest_to(physical)),
             "a pinned thread that has moved away goes by its CPU");
    });
  });
}

void check_during_remaps() {
  std::atomic<bool> done = false;
  std::atomic<long> wrong = 0;
  thread_numa<1> pinned([&] {
    while (!done) wrong += this_node() != 1 ? 1 : 0;
  });
  for (int round = 0; round < 3; ++round) wherever_it_moves(1, [] {});
  done = true;
  pinned.join();
  expect(wrong == 0, "a pinned thread keeps its node while that moves");
}

void check_forked_child() {
  run_on(3, [] {
    const pid_t child = fork();
    if (child == 0) _exit(this_node());
    int status = 0;
    waitpid(child, &status, 0);
    expect(WIFEXITED(status) && WEXITSTATUS(status) == 3, "a child has its parent's node");
  });
}

}  // namespace

int main() {
  wherever_it_moves(0, [] {
    check_unpinned();
    check_pinned();
  });
  check_joining();
  check_thread_that_moves_itself();
  check_during_remaps();
  check_forked_child();
  return finish();
}
