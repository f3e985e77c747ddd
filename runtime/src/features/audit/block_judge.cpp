#include "block_judge.hpp"

#include <algorithm>
#include <cerrno>

#include <numatype/nodes.hpp>

#include "address_space.hpp"
#include "machine/mappings.hpp"
#include "machine/memory_policy.hpp"

namespace numatype::detail::auditing {
namespace {

constexpr int unknown = misplacement::unknown;

bool is_resident(void* page) {
  unsigned char flags = 0;
  return find_resident_pages(bytes_at(page, page_size()), &flags) == 0 && (flags & 1) != 0;
}

/// A page that was only ever read is the kernel's shared page of zeros, whose node means nothing.
bool is_all_zeros(const void* page) {
  const auto* bytes = static_cast<const char*>(page);
  return std::all_of(bytes, bytes + page_size(), [](char byte) { return byte == 0; });
}

}  // namespace

std::optional<misplacement> block_judge::judge(const void* block, std::size_t size, int expected) {
  const int window = node_of(block).value_or(ordinary);
  if (window != expected)
    return misplacement{expected, window, first_node_other_than(unknown, block, size)};
  if (expected == interleaved) return std::nullopt;

  const int stray = first_node_other_than(physical_node(expected), block, size);
  if (stray == unknown) return std::nullopt;
  return misplacement{expected, window, stray};
}

/// Passes over pages that are on no node yet.
int block_judge::first_node_other_than(int physical, const void* block, std::size_t size) {
  const address_range range = bytes_at(block, size);
  for (auto page = range.begin / page_size(); page * page_size() < range.end(); ++page) {
    const int node = node_of_page(page);
    if (node != unknown && node != physical) return node;
  }
  return unknown;
}

int block_judge::node_of_page(std::uintptr_t page) {
  const auto [entry, is_new] = pages_.try_emplace(page);
  if (is_new) entry->second = ask_kernel(reinterpret_cast<void*>(page * page_size()));
  return entry->second;
}

int block_judge::ask_kernel(void* page) {
  int node = unknown;
  if (query_page_nodes({&page, 1}, &node) == 0 && node >= 0) return node;

  // Containers block move_pages, and AutoNUMA hides pages from it. The other way to ask would
  // bring an absent page in.
  if (kernel_refused_ || !is_resident(page)) return unknown;
  const std::optional<int> answer = fault_and_query_node(page);
  if (!answer) kernel_refused_ = errno != EFAULT;
  bool is_written = false;
  if (answer) guard_.survives([&] { is_written = !is_all_zeros(page); });
  return is_written ? *answer : unknown;
}

}  // namespace numatype::detail::auditing
