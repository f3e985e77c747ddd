// Asks the kernel, and nothing of numatype, where pages and threads are.
#pragma once

#include <numaif.h>
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <map>
#include <string>
#include <vector>

namespace kernel {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20;
inline constexpr std::size_t gibibyte = std::size_t{1} << 30;

inline const std::size_t page_size = getpagesize();
inline const std::size_t huge_page_size = page_size / sizeof(void*) * page_size;

/// How long a test may take before it counts as hung. An emulated processor needs longer.
inline unsigned seconds_allowed(unsigned usual) {
  return std::getenv("NUMATYPE_TEST_EMULATED") != nullptr ? 10 * usual : usual;
}

using ids = std::vector<int>;

/// The physical node of a page that has been written.
inline int node_of(const volatile void* address) {
  int node = -1;
  get_mempolicy(&node, nullptr, 0, const_cast<void*>(address), MPOL_F_NODE | MPOL_F_ADDR);
  return node;
}

/// Without its flags.
inline int policy_of(const volatile void* address) {
  int mode = -1;
  get_mempolicy(&mode, nullptr, 0, const_cast<void*>(address), MPOL_F_ADDR);
  return mode & 0xff;
}

/// How many pages of a block each physical node has.
inline std::map<int, std::size_t> pages_by_node(const void* block, std::size_t size) {
  std::map<int, std::size_t> counts;
  for (std::size_t offset = 0; offset < size; offset += getpagesize()) {
    ++counts[node_of(static_cast<const char*>(block) + offset)];
  }
  return counts;
}

inline ids nodes_of(const void* block, std::size_t size) {
  ids nodes;
  for (const auto& [node, count] : pages_by_node(block, size)) nodes.push_back(node);
  return nodes;
}

/// Where the calling thread may run.
inline ids allowed_cpus() {
  cpu_set_t mask;
  sched_getaffinity(0, sizeof mask, &mask);
  ids cpus;
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET(cpu, &mask)) cpus.push_back(cpu);
  }
  return cpus;
}

/// A field of /proc/self/smaps_rollup, such as "Rss:", in bytes.
inline std::size_t memory(const std::string& field) {
  std::ifstream file("/proc/self/smaps_rollup");
  std::size_t kibibytes = 0;
  for (std::string word; file >> word;) {
    if (word == field) file >> kibibytes;
  }
  return kibibytes * 1024;
}

inline std::size_t mapping_count() {
  std::ifstream file("/proc/self/maps");
  std::size_t count = 0;
  for (std::string line; std::getline(file, line);) ++count;
  return count;
}

/// Runs `body` in a child process. True if it returned true in time.
template <class Body>
bool holds_in_child(Body body) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(seconds_allowed(60));
    std::_Exit(body() ? EXIT_SUCCESS : EXIT_FAILURE);
  }
  int status = -1;
  waitpid(child, &status, 0);
  return status == 0;
}

}  // namespace kernel
