// Blocks on a given node, for tests that are built without the plugin.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <numatype/nodes.hpp>
#include <numatype/scope.hpp>

struct free_block {
  void operator()(void* memory) const { std::free(memory); }
};

using block = std::unique_ptr<char, free_block>;

/// The logical node whose window holds an address, or `ordinary`.
inline int window_of(const void* address) {
  return numatype::node_of(address).value_or(numatype::ordinary);
}

inline block block_on(int k, std::size_t size) {
  const numatype::scope on(k);
  return block(static_cast<char*>(std::malloc(size)));
}

inline block written_block_on(int k, std::size_t size) {
  block memory = block_on(k, size);
  if (memory) std::memset(memory.get(), 1, size);
  return memory;
}

/// Where an allocation with no owner goes at this point.
inline int current_node() { return window_of(block(static_cast<char*>(std::malloc(32))).get()); }
