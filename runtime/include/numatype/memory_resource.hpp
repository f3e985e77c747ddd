#pragma once

// libc++ has had it only since 16.
#if __has_include(<memory_resource>)

#include <cstddef>
#include <memory_resource>
#include <new>
#include <numatype/nodes.hpp>

namespace numatype {
namespace detail {

/// `operator new` on node `k`, whoever the caller works for, and its `operator delete`.
[[gnu::visibility("default")]] void* new_on_node(int k, std::size_t size, std::size_t alignment);
[[gnu::visibility("default")]] void delete_on_node(void* block, std::size_t alignment) noexcept;

class node_resource final : public std::pmr::memory_resource {
 public:
  explicit node_resource(int k) noexcept : k_(k) {}

 private:
  void* do_allocate(std::size_t size, std::size_t alignment) override {
    return new_on_node(k_, size, alignment);
  }

  void do_deallocate(void* block, std::size_t /*size*/, std::size_t alignment) override {
    delete_on_node(block, alignment);
  }

  /// Any could free another's blocks, but a container that is moved would then keep them.
  bool do_is_equal(const std::pmr::memory_resource& other) const noexcept override {
    return this == &other;
  }

  int k_;
};

/// Has no destructor, since static containers may outlive it.
class node_resources {
 public:
  node_resources() noexcept {
    for (int k = ordinary; k < logical_node_limit; ++k) ::new (storage_of(k)) node_resource(k);
  }

  node_resource* of(int k) noexcept {
    return std::launder(static_cast<node_resource*>(storage_of(k)));
  }

 private:
  void* storage_of(int k) noexcept { return storage_[k - ordinary]; }

  alignas(node_resource) std::byte storage_[logical_node_limit - ordinary][sizeof(node_resource)];
};

}  // namespace detail

/// A resource whose blocks are on node `k`. It is thread-safe, and is never destroyed.
[[gnu::visibility("default")]] inline std::pmr::memory_resource* memory_resource(int k) {
  static detail::node_resources all;
  return all.of(detail::checked_placement("memory_resource", k));
}

}  // namespace numatype

#endif
