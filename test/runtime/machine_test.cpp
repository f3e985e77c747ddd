// What only a machine with several nodes can show. Each tag names the machine that it needs,
// which conditions.sh sets up.
#include <numa.h>
#include <pthread.h>
#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <catch2/catch.hpp>
#include <csignal>
#include <fstream>
#include <future>
#include <numatype/remap.hpp>
#include <numatype/stats.hpp>
#include <numatype/threads.hpp>
#include <vector>

#include "blocks.hpp"
#include "kernel.hpp"

using namespace numatype;
using kernel::ids;
using kernel::mebibyte;

namespace {

constexpr std::size_t more_than_a_node = 300 * mebibyte;

/// Checks that the data, the threads and the stacks of a logical node are where they should be.
void check_node(int k, int physical, const ids& cpus) {
  CAPTURE(k);
  CHECK(physical_node(k) == physical);
  CHECK(kernel::nodes_of(written_block_on(k, mebibyte).get(), mebibyte) == ids{physical});

  ids allowed;
  int stack_node = -1;
  start_thread(k, [&] {
    allowed = kernel::allowed_cpus();
    const volatile int local = 0;
    stack_node = kernel::node_of(&local);
  }).join();
  CHECK(allowed == cpus);
  CHECK(stack_node == physical);
}

ids pinned_order(spread order, int count) {
  ids cpus;
  std::thread([&] {
    for (int index = 0; index < count; ++index) {
      pin_this_thread(order, index);
      for (const int cpu : kernel::allowed_cpus()) cpus.push_back(cpu);
    }
  }).join();
  return cpus;
}

}  // namespace

TEST_CASE("four logical nodes run on two", "[.two-nodes]") {
  // Pinning itself first must not shrink what the process may use.
  const cpu_set_t only_first = {{1}};
  REQUIRE(sched_setaffinity(0, sizeof only_first, &only_first) == 0);
  CHECK(node_count() == 2);
  for (const int k : {0, 2}) check_node(k, 0, {0, 1});
  for (const int k : {1, 3}) check_node(k, 1, {2, 3});
  CHECK(pinned_order(spread::sparse, 5) == ids{0, 2, 1, 3, 0});
  CHECK(pinned_order(spread::dense, 4) == ids{0, 1, 2, 3});
}

TEST_CASE("all 32 logical nodes share four", "[.four-nodes]") {
  CHECK(node_count() == 4);
  for (int k = 0; k < 32; ++k) check_node(k, k % 4, {k % 4});
}

TEST_CASE("a thread on one node starts a thread on another", "[.four-nodes]") {
  ids allowed;
  thread_numa<1>([&] { thread_numa<3>([&] { allowed = kernel::allowed_cpus(); }).join(); }).join();
  CHECK(allowed == ids{3});
}

TEST_CASE("the next user of a pinned thread's stack finds it unbound", "[.four-nodes]") {
  std::array<pthread_t, 2> threads{};
  std::array<int, 2> policies{};
  const auto look = [&](int index) {
    threads[index] = pthread_self();
    policies[index] = kernel::policy_of(&index);
  };
  thread_numa<2>(look, 0).join();
  std::thread(look, 1).join();
  REQUIRE(threads[0] == threads[1]);
  CHECK(policies == std::array<int, 2>{MPOL_PREFERRED, MPOL_DEFAULT});
}

TEST_CASE("interleaved memory is spread evenly", "[.four-nodes]") {
  constexpr std::size_t size = 32 * mebibyte;
  const block memory = written_block_on(interleaved, size);
  auto pages = kernel::pages_by_node(memory.get(), size);
  const usage used = stats();
  for (int node = 0; node < 4; ++node) {
    CHECK(pages[node] * getpagesize() >= size / 4 - 2 * mebibyte);
    CHECK(used.resident_bytes(interleaved, node) >= pages[node] * getpagesize());
  }
}

TEST_CASE("remap moves pages and threads while they are in use", "[.remap]") {
  constexpr std::size_t size = 24 * mebibyte;
  constexpr std::size_t stride = 4096;
  const block shard = written_block_on(1, size);
  const block neighbour = written_block_on(5, mebibyte);

  std::atomic<bool> done = false;
  std::promise<void> started;
  char rounds = 1;
  ids allowed;
  int stack_node = -1;
  thread_numa<1> writer([&] {
    started.set_value();
    for (; !done; ++rounds) {
      for (std::size_t offset = 0; offset < size; offset += stride) ++shard.get()[offset];
    }
    allowed = kernel::allowed_cpus();
    const volatile int local = 0;
    stack_node = kernel::node_of(&local);
  });
  started.get_future().wait();
  const std::size_t resident = stats().resident_bytes(1, 1);
  const remap_result result = remap(1, 3);
  done = true;
  writer.join();

  CHECK(resident >= size);
  CHECK(result.moved_bytes == resident);
  CHECK(result.failed_bytes == 0);
  CHECK(kernel::nodes_of(shard.get(), size) == ids{3});
  CHECK(kernel::nodes_of(neighbour.get(), mebibyte) == ids{1});
  CHECK(allowed == ids{3});
  CHECK(stack_node == 3);
  check_node(1, 3, {3});

  std::size_t lost_writes = 0;
  for (std::size_t offset = 0; offset < size; offset += stride) {
    lost_writes += shard.get()[offset] != rounds;
  }
  CHECK(lost_writes == 0);
  CHECK(remap(1, 3).moved_bytes == 0);
}

TEST_CASE("remap moves partly returned huge pages", "[.remap]") {
  std::vector<block> blocks(120);
  for (block& each : blocks) each = written_block_on(2, 200'000);
  const std::size_t half = kernel::huge_page_size / 2;
  const block large = written_block_on(2, 16 * half);
  REQUIRE(kernel::memory("AnonHugePages:") > 0);
  for (std::size_t offset = half; offset < 15 * half; offset += half) {
    const auto page = reinterpret_cast<std::uintptr_t>(large.get() + offset) & -getpagesize();
    madvise(reinterpret_cast<void*>(page), getpagesize(), MADV_DONTNEED);
  }
  CHECK(remap(2, 0).failed_bytes == 0);
  CHECK(stats().resident_bytes(2, 2) == 0);
  for (const block& each : blocks) REQUIRE(kernel::nodes_of(each.get(), 200'000) == ids{0});
}

TEST_CASE("remap counts the pages that a child shares, and moves them later", "[.remap]") {
  const block memory = written_block_on(4, 4 * mebibyte);
  const pid_t child = fork();
  if (child == 0) _exit(pause());
  const remap_result shared = remap(4, 2);
  kill(child, SIGKILL);
  waitpid(child, nullptr, 0);

  CHECK(shared.failed_bytes >= 4 * mebibyte);
  CHECK(remap(4, 2).moved_bytes == shared.failed_bytes);
  CHECK(kernel::nodes_of(memory.get(), 4 * mebibyte) == ids{2});
}

TEST_CASE("memory-only nodes are skipped until they are asked for", "[.memory-only]") {
  CHECK(node_count() == 2);
  check_node(2, 0, {0, 1});
  CHECK(kernel::nodes_of(written_block_on(interleaved, mebibyte).get(), mebibyte) == ids{0, 1});

  const block memory = written_block_on(3, mebibyte);
  CHECK(remap(3, 2).failed_bytes == 0);
  CHECK(kernel::nodes_of(memory.get(), mebibyte) == ids{2});
}

TEST_CASE("NUMA_NODE_MAP=0=3 puts data on a memory-only node", "[.mapped-to-memory-only]") {
  // The guest gives the same distance to every other node.
  check_node(0, 3, {0, 1, 2, 3});
  check_node(1, 1, {2, 3});
}

TEST_CASE("a node with no memory is never bound", "[.memoryless]") {
  CHECK(node_count() == 2);
  check_node(0, 0, {0, 1});
  check_node(1, 2, {3});
  CHECK_THROWS_AS(remap(0, 1), std::out_of_range);
}

TEST_CASE("a process confined to a memoryless node gets memory", "[.on-memoryless-cpu]") {
  CHECK(node_count() == 1);
  check_node(1, 0, {2});
}

TEST_CASE("nodes are mapped over what taskset or a cpuset leaves", "[.on-nodes-1-and-3]") {
  CHECK(node_count() == 2);
  for (const int k : {0, 2}) check_node(k, 1, {1});
  for (const int k : {1, 3}) check_node(k, 3, {3});
  CHECK(pinned_order(spread::sparse, 3) == ids{1, 3, 1});
}

TEST_CASE("threads stay inside the affinity of the process", "[.on-cpus-1-and-2]") {
  check_node(0, 0, {1});
  check_node(1, 1, {2});
}

TEST_CASE("a thread whose CPUs have left the cpuset runs unpinned", "[.shrinking-cpuset]") {
  REQUIRE(physical_node(1) == 3);
  std::ofstream("/sys/fs/cgroup/job/cpuset.cpus") << 1;
  ids allowed;
  thread_numa<1>([&] { allowed = kernel::allowed_cpus(); }).join();
  CHECK(allowed == ids{1});
}

TEST_CASE("where mbind is forbidden, remap moves threads and owns up to the pages", "[.unbound]") {
  const block memory = written_block_on(1, mebibyte);
  const remap_result result = remap(1, 3);
  CHECK(result.moved_bytes == 0);
  CHECK(result.failed_bytes >= mebibyte);
  CHECK(stats().resident_bytes(1, -1) >= mebibyte);

  ids allowed;
  thread_numa<1>([&] { allowed = kernel::allowed_cpus(); }).join();
  CHECK(allowed == ids{3});
}

TEST_CASE("under the default policy a full node is fatal, and malloc cannot tell", "[.full-node]") {
  const pid_t child = fork();
  if (child == 0) {
    written_block_on(1, more_than_a_node);
    std::_Exit(EXIT_SUCCESS);
  }
  int status = 0;
  waitpid(child, &status, 0);
  CHECK((WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL));
}

TEST_CASE("with NUMATYPE_POLICY=preferred a full node spills", "[.spill]") {
  constexpr std::size_t size = more_than_a_node;
  const block memory = block_on(1, size);
  auto* words = reinterpret_cast<std::size_t*>(memory.get());
  constexpr std::size_t count = size / sizeof *words;
  for (std::size_t i = 0; i < count; i += 512) words[i] = i;

  auto pages = kernel::pages_by_node(memory.get(), size);
  CHECK(pages[1] * getpagesize() > size / 3);
  CHECK(pages.size() > 1);
  std::size_t lost = 0;
  for (std::size_t i = 0; i < count; i += 512) lost += words[i] != i;
  CHECK(lost == 0);
}

TEST_CASE("remap to a node that is too small leaves the rest behind", "[.too-small]") {
  constexpr std::size_t size = 100 * mebibyte;
  // What is free depends on where the kernel and the guest's files have landed.
  long long free_bytes = 0;
  numa_node_size64(0, &free_bytes);
  REQUIRE(std::size_t(free_bytes) > size);
  const block resident = written_block_on(2, free_bytes - size / 2);
  const block newcomer = written_block_on(3, size);
  const remap_result result = remap(3, 0);
  CHECK(result.moved_bytes > 0);
  CHECK(result.failed_bytes > 0);
  CHECK(result.failed_bytes == stats().resident_bytes(3, 1));
  CHECK(std::count(newcomer.get(), newcomer.get() + size, 1) == size);
}
