#include "machine/memory_policy.hpp"

#include <linux/mempolicy.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

namespace numatype::detail {
namespace {

/// The kernel takes one bit fewer than it is told to.
constexpr unsigned long mask_size = node_id_limit + 1;

int error_of(long result) { return result < 0 ? errno : 0; }

int call_mbind(address_range range, const page_policy& policy, unsigned flags) {
  return error_of(syscall(SYS_mbind, range.begin, range.size, policy.mode,
                          policy.nodes.words.data(), mask_size, flags));
}

std::optional<page_policy> read_policy(std::uintptr_t address, unsigned long flags) {
  page_policy policy;
  if (syscall(SYS_get_mempolicy, &policy.mode, policy.nodes.words.data(), mask_size, address,
              flags) < 0) {
    return std::nullopt;
  }
  return policy;
}

}  // namespace

page_policy binding_to(int node, memory_policy policy) noexcept {
  const int mode = policy == memory_policy::preferred ? MPOL_PREFERRED : MPOL_BIND;
  return {mode | MPOL_F_STATIC_NODES, node_set({&node, 1})};
}

page_policy interleaving_over(std::span<const int> nodes) noexcept {
  return {MPOL_INTERLEAVE | MPOL_F_STATIC_NODES, node_set(nodes)};
}

page_policy policy_at(std::uintptr_t address) noexcept {
  return read_policy(address, MPOL_F_ADDR).value_or(page_policy{});
}

int set_policy(address_range range, const page_policy& policy) noexcept {
  return call_mbind(range, policy, 0);
}

std::optional<page_policy> thread_policy() noexcept { return read_policy(0, 0); }

int set_thread_policy(const page_policy& policy) noexcept {
  return error_of(syscall(SYS_set_mempolicy, policy.mode, policy.nodes.words.data(), mask_size));
}

int bind_pages(address_range range, int node, memory_policy policy, existing_pages pages) noexcept {
  return call_mbind(range, binding_to(node, policy),
                    pages == existing_pages::move ? MPOL_MF_MOVE : 0);
}

int unbind_pages(address_range range) noexcept { return set_policy(range, {}); }

int probe_binding(int node) noexcept {
  return bind_pages({}, node, memory_policy::bind, existing_pages::stay);
}

int query_page_nodes(std::span<void*> pages, int* nodes) noexcept {
  return error_of(syscall(SYS_move_pages, 0, pages.size(), pages.data(), nullptr, nodes, 0));
}

int move_pages_to(std::span<void*> pages, const int* targets, int* status) noexcept {
  return error_of(
      syscall(SYS_move_pages, 0, pages.size(), pages.data(), targets, status, MPOL_MF_MOVE));
}

std::optional<int> fault_and_query_node(const void* address) noexcept {
  int node = -1;
  constexpr unsigned long flags = MPOL_F_NODE | MPOL_F_ADDR;
  if (syscall(SYS_get_mempolicy, &node, nullptr, 0UL, address, flags) < 0) return std::nullopt;
  return node;
}

std::optional<node_set> allowed_memory_now() noexcept {
  node_set allowed;
  constexpr unsigned long flags = MPOL_F_MEMS_ALLOWED;
  if (syscall(SYS_get_mempolicy, nullptr, allowed.words.data(), mask_size, nullptr, flags) < 0) {
    return std::nullopt;
  }
  return allowed;
}

}  // namespace numatype::detail
