// A pinned thread can be stored, moved and started the ways a std::thread can.
#include <functional>
#include <memory>
#include <thread>
#include <utility>
#include <vector>

#include "../../support/check.hpp"
#include "numathreads.hpp"

struct Worker {
  int cpu = -1;
  thread_numa<2> thread;
  void start() { thread = thread_numa<2>(&Worker::run, this); }
  void run() { cpu = sched_getcpu(); }
};

static void report(int& cpu, std::unique_ptr<int> offset) { cpu = sched_getcpu() + *offset; }

int main() {
  Worker worker;
  expect(!worker.thread.joinable(), "not started yet");
  worker.start();
  worker.thread.join();
  expect(worker.cpu == 2, "thread assigned to a member");

  // Threads on different nodes share a container as plain threads.
  int cpus[2] = {-1, -1};
  std::vector<std::thread> pool;
  pool.push_back(thread_numa<1>(report, std::ref(cpus[0]), std::make_unique<int>(10)));
  thread_numa<3> named(report, std::ref(cpus[1]), std::make_unique<int>(20));
  pool.push_back(std::move(named));
  for (std::thread& thread : pool) thread.join();
  expect(cpus[0] == 11 && cpus[1] == 23, "threads moved into std::thread");
  return finish();
}
