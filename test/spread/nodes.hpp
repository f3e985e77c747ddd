// What the kernel says of threads and pages, and ways to run on each node.
#pragma once

#include <sched.h>
#include <unistd.h>

#include <numatype.hpp>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "../support/expect.hpp"

inline const std::size_t page = getpagesize();
inline constexpr int logical_nodes = 32;

inline std::set<int> physical_nodes_in_use() {
  std::set<int> nodes;
  for (int k = 0; k < logical_nodes; ++k) nodes.insert(numatype::physical_node(k));
  return nodes;
}

inline std::vector<int> nodes_with_memory() {
  std::vector<int> nodes;
  for (int node = 0; node <= numa_max_node(); ++node) {
    if (numa_node_size64(node, nullptr) > 0) nodes.push_back(node);
  }
  return nodes;
}

inline void expect_physical(const void* address, int physical, const char* what) {
  int node = -1;
  get_mempolicy(&node, nullptr, 0, const_cast<void*>(address), MPOL_F_NODE | MPOL_F_ADDR);
  expect(node == physical, what);
}

template <class Work>
void run_on(int k, Work work) {
  numatype::start_thread(k, work).join();
}

inline void move_to_cpu(int cpu) {
  cpu_set_t only;
  CPU_ZERO(&only);
  CPU_SET(cpu, &only);
  expect(sched_setaffinity(0, sizeof only, &only) == 0, "the thread can be moved");
}

/// Calls `work` with the physical node of each CPU, on a thread that numatype has not pinned.
template <class Work>
void on_each_cpu(Work work) {
  std::thread([&] {
    cpu_set_t allowed;
    sched_getaffinity(0, sizeof allowed, &allowed);
    for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
      if (!CPU_ISSET(cpu, &allowed)) continue;
      move_to_cpu(cpu);
      unsigned physical = 0;
      getcpu(nullptr, &physical);
      work(static_cast<int>(physical));
    }
  }).join();
}

/// Calls `check` with logical node `k` on each node that has memory, and then puts it back.
template <class Check>
void wherever_it_moves(int k, Check check) {
  const int home = numatype::physical_node(k);
  for (const int physical : nodes_with_memory()) {
    numatype::remap(k, physical);
    check();
  }
  numatype::remap(k, home);
  check();
}

#if __cpp_exceptions
template <class Error, class Call>
void expect_throws(Call call, const char* text, const char* what) {
  try {
    call();
    expect(false, what);
  } catch (const Error& error) {
    expect(std::string(error.what()).find(text) != std::string::npos, what);
  }
}
#endif

template <class T>
void expect_audit_passes(const T& object, std::size_t least_bytes, const char* what) {
  const numatype::audit_report report = numatype::audit(object);
  const bool passes = report && report.complete() && report.bytes() >= least_bytes;
  if (!passes) std::puts(report.text().c_str());
  expect(passes, what);
}
