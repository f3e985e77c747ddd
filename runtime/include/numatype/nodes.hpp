// Logical nodes: the numbers that a program uses for the machine's NUMA nodes.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <optional>
#include <stdexcept>

namespace numatype {

/// Stands for a logical node where memory is placed: pages are spread over all usable nodes.
inline constexpr int interleaved = -1;

/// Stands for a logical node where memory is placed: the program's own allocator serves it.
inline constexpr int ordinary = -2;

/// Stands for a logical node in a NumaAllocator: node k holds the k-th part of each array.
inline constexpr int striped = -3;

namespace detail {

inline constexpr int logical_node_limit = 32;

constexpr bool is_logical_node(int k) noexcept { return k >= 0 && k < logical_node_limit; }
constexpr bool is_placement(int k) noexcept { return k >= ordinary && k < logical_node_limit; }

// The library throws nothing but std::bad_alloc, and takes and returns only plain types, so that
// one build of it serves every standard library and -fno-exceptions.
[[gnu::visibility("default")]] int mapped_node(int k) noexcept;
[[gnu::visibility("default")]] int window_holding(const void* address) noexcept;

/// Of the logical nodes below `node_count()`, the one that is nearest to `k`.
[[gnu::visibility("default")]] int nearest_of_first_nodes(int k) noexcept;

template <class Error>
[[noreturn, gnu::cold]] void fail(const char* text) {
#if __cpp_exceptions
  throw Error(text);
#else
  std::fprintf(stderr, "%s\n", text);
  std::abort();
#endif
}

[[noreturn, gnu::cold]] inline void reject(const char* function, int value, const char* reason) {
  char text[160];
  std::snprintf(text, sizeof text, "numatype: %s: %d %s", function, value, reason);
  fail<std::out_of_range>(text);
}

inline int checked_logical_node(const char* function, int k) {
  if (!is_logical_node(k)) reject(function, k, "is not a logical node (0 to 31)");
  return k;
}

inline int checked_placement(const char* function, int k) {
  if (!is_placement(k)) {
    reject(function, k, "is not a logical node (0 to 31), interleaved or ordinary");
  }
  return k;
}

}  // namespace detail

/// How many nodes have both CPUs and memory that this process may use. At least 1.
[[gnu::visibility("default")]] int node_count() noexcept;

/// The kernel's number for the node that logical node `k` is on now.
inline int physical_node(int k) {
  return detail::mapped_node(detail::checked_logical_node("physical_node", k));
}

/// The logical node, or `interleaved`, of the window or placed mapping that holds `address`.
/// Never dereferences it.
inline std::optional<int> node_of(const void* address) noexcept {
  const int k = detail::window_holding(address);
  return k == ordinary ? std::nullopt : std::optional<int>(k);
}

}  // namespace numatype
