#pragma once

#include <cstddef>
#include <memory>
#include <numatype/abi.hpp>
#include <numatype/nodes.hpp>
#include <numatype/scope.hpp>
#include <numatype/stripe.hpp>
#include <type_traits>

/// A standard allocator whose storage is on logical node `Node`, or is spread. It needs no plugin.
template <class T, int Node>
class NumaAllocator {
  static_assert(numatype::detail::is_placement(Node) || Node == numatype::striped,
                "NumaAllocator<T, k>: k must be 0 to 31, or numatype::interleaved or striped");

 public:
  using value_type = T;
  using is_always_equal = std::true_type;
  using propagate_on_container_move_assignment = std::true_type;

  template <class U>
  struct rebind {
    using other = NumaAllocator<U, Node>;
  };

  constexpr NumaAllocator() noexcept = default;

  template <class U>
  constexpr NumaAllocator(const NumaAllocator<U, Node>& /*other*/) noexcept {}

  [[nodiscard]] T* allocate(std::size_t count) {
    if constexpr (Node == numatype::striped) {
      return static_cast<T*>(numatype::detail::allocate_striped(count, element_size(), alignof(T)));
    } else {
      static const void* const owner =
          numatype_abi1_is_usual_new(::operator new) ? numatype_abi1_node(Node) : nullptr;
      if (owner == nullptr || over_aligned() || count > max_size()) {
        const numatype::scope on(Node);
        return std::allocator<T>().allocate(count);
      }
      return static_cast<T*>(numatype_abi1_new(count * element_size(), owner));
    }
  }

  void deallocate(T* storage, std::size_t count) noexcept {
    if constexpr (Node == numatype::striped) {
      numatype::detail::free_striped(static_cast<void*>(storage), count, element_size(),
                                     alignof(T));
    } else {
      std::allocator<T>().deallocate(storage, count);
    }
  }

  constexpr std::size_t max_size() const noexcept { return ~std::size_t{0} / 2 / element_size(); }

  template <class U>
  constexpr bool operator==(const NumaAllocator<U, Node>& /*other*/) const noexcept {
    return true;
  }

  template <class U>
  constexpr bool operator!=(const NumaAllocator<U, Node>& /*other*/) const noexcept {
    return false;
  }

 private:
  // Functions, because T may be incomplete where the allocator is named.
  static constexpr bool over_aligned() { return alignof(T) > __STDCPP_DEFAULT_NEW_ALIGNMENT__; }
  static constexpr std::size_t element_size() {
    return sizeof(T);  // NOLINT(bugprone-sizeof-expression): T may well be a pointer
  }
};
