// Anonymous mappings, and what numatype and the kernel each say about them.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <climits>
#include <cstring>
#include <new>
#include <numatype.hpp>
#include <string>

#include "../support/expect.hpp"

inline const std::size_t page = getpagesize();

inline constexpr int read_write = PROT_READ | PROT_WRITE;
inline constexpr int anonymous = MAP_PRIVATE | MAP_ANONYMOUS;

inline char* map(std::size_t size, int flags = anonymous, void* address = nullptr) {
  return static_cast<char*>(mmap(address, size, read_write, flags, -1, 0));
}

inline char* map_on(int k, std::size_t size, int flags = anonymous, void* address = nullptr) {
  const numatype::scope on{k};
  return map(size, flags, address);
}

struct policy {
  int mode = -1;
  unsigned long nodes[16] = {};

  bool operator==(const policy&) const = default;
};

inline policy policy_at(const void* address) {
  policy found;
  get_mempolicy(&found.mode, found.nodes, CHAR_BIT * sizeof found.nodes, const_cast<void*>(address),
                MPOL_F_ADDR);
  found.mode &= 0xff;
  return found;
}

/// The node of what an object at `address` allocates. It overwrites some bytes there.
[[gnu::noinline]] inline int node_owned_at(void* address) {
  auto* text = new (address) std::string;
  text->assign(200, 'x');
  const int k = numatype::node_of(text->data()).value_or(numatype::ordinary);
  text->~basic_string();
  return k;
}

/// Each page is bound to `k`, is on it, and owns for it.
inline void expect_pages_on(char* begin, std::size_t size, int k, const char* what) {
  for (char* at = begin; at < begin + size; at += page) {
    expect(node_owned_at(at + page / 2) == k, what);
    expect_on(at, k, what);
    const policy found = policy_at(at);
    expect(found.mode != MPOL_DEFAULT && found.nodes[0] == 1UL << numatype::physical_node(k), what);
  }
}

inline void expect_pages_ordinary(char* begin, std::size_t size, const char* what) {
  for (char* at = begin; at < begin + size; at += page) {
    expect(node_owned_at(at + page / 2) == numatype::ordinary, what);
    expect_ordinary(at, what);
    expect(policy_at(at).mode == MPOL_DEFAULT, what);
  }
}
