// The kernel's calls for the nodes of pages. Those that return `int` give 0, or an errno value.
// They do not go through libnuma, whose start-up takes as long as all of ours.
//
// Node numbers are static: the kernel would otherwise renumber a policy whenever the cpuset
// changes. While a policy's node is outside the cpuset, pages go to the nodes that are in it.
#pragma once

#include <optional>
#include <span>

#include "base/address_range.hpp"
#include "base/settings.hpp"
#include "machine/node_set.hpp"

namespace numatype::detail {

enum class existing_pages { stay, move };

/// EINVAL if the node is outside the cpuset.
int bind_pages(address_range range, int node, memory_policy policy, existing_pages pages) noexcept;
int unbind_pages(address_range range) noexcept;

/// Any policy, in the kernel's terms. As it starts, it is the default one.
struct page_policy {
  int mode = 0;
  node_set nodes;

  bool operator==(const page_policy& other) const noexcept {
    return mode == other.mode && nodes.words == other.nodes.words;
  }
};

page_policy binding_to(int node, memory_policy policy) noexcept;
page_policy interleaving_over(std::span<const int> nodes) noexcept;

/// The default one if the kernel will not say.
page_policy policy_at(std::uintptr_t address) noexcept;
int set_policy(address_range range, const page_policy& policy) noexcept;

/// The calling thread's, which holds wherever a mapping has none.
std::optional<page_policy> thread_policy() noexcept;
int set_thread_policy(const page_policy& policy) noexcept;

/// Tries `mbind` on an empty range: libnuma's own test passes in containers that forbid it.
int probe_binding(int node) noexcept;

/// Gives each page's physical node, or a negative errno value. Never faults a page in.
int query_page_nodes(std::span<void*> pages, int* nodes) noexcept;

/// Moves the pages that can be moved. `targets` and `status` have one element for each page.
int move_pages_to(std::span<void*> pages, const int* targets, int* status) noexcept;

/// The physical node of one page, which is faulted in for reading if need be.
std::optional<int> fault_and_query_node(const void* address) noexcept;

/// The nodes whose memory the cpuset allows. Nothing if seccomp forbids the question.
std::optional<node_set> allowed_memory_now() noexcept;

}  // namespace numatype::detail
