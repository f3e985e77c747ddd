// One thread's free blocks of one window, by size. Only that thread touches them, with no lock.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <numatype/detail/abi_layout.hpp>
#include <utility>

namespace numatype::detail {

inline constexpr auto size_class_by_sixteenths = [] {
  std::array<std::uint8_t, largest_cached_size / 16 + 1> classes{};
  unsigned size_class = 1;
  for (std::size_t i = 0; i < classes.size(); ++i) {
    if (16 * i > size_of_class(size_class)) ++size_class;
    classes[i] = size_class;
  }
  return classes;
}();

/// `size` is at most `largest_cached_size`.
inline unsigned size_class_of(std::size_t size) noexcept {
  return size_class_by_sixteenths[(size + 15) / 16];
}

struct miss_history {
  bool has_run_dry = false;  ///< Since it was last full.
  std::uint8_t misses = 0;
};

/// Blocks that are linked through their first word.
class free_list {
 public:
  free_list() = default;
  constexpr explicit free_list(std::uint16_t capacity) noexcept
      : counts_(capacity), capacity_(capacity) {
    static_assert(offsetof(free_list, first_) == layout::list_first &&
                  offsetof(free_list, counts_) == layout::list_counts &&
                  sizeof(free_list) == layout::list_bytes);
  }

  bool is_empty() const noexcept { return first_ == nullptr; }
  bool has_room() const noexcept { return room() != 0; }
  std::size_t size() const noexcept { return capacity_ - room(); }
  std::size_t capacity() const noexcept { return capacity_; }

  /// No less than the size.
  void set_capacity(std::uint16_t capacity) noexcept {
    counts_ += capacity - std::exchange(capacity_, capacity);
  }

  void push(void* block) noexcept {
    --counts_;
    *static_cast<void**>(block) = first_;
    first_ = block;
  }

  /// `last` is the list's last block.
  void append(void* last, void* block) noexcept {
    *static_cast<void**>(last) = block;
    *static_cast<void**>(block) = nullptr;
    --counts_;
  }

  /// Moves the first `count` blocks, of at least as many, to an empty list. Moving all is quick.
  void move_front(std::size_t count, free_list& to) noexcept {
    void* rest = nullptr;
    if (count != size()) {
      void** link = &first_;
      for (std::size_t i = 0; i < count; ++i) link = static_cast<void**>(*link);
      rest = std::exchange(*link, nullptr);
    }
    to.first_ = std::exchange(first_, rest);
    counts_ += count;
    to.counts_ -= count;
  }

  void* pop() noexcept {
    ++counts_;
    return unlink();
  }

  /// Null if the list is empty, and for every 256th block.
  void* pop_unless_due() noexcept {
    if (is_empty()) [[unlikely]]
      return nullptr;
    if (__builtin_add_overflow(counts_, layout::counts_of_pop, &counts_)) [[unlikely]] {
      --counts_;
      return nullptr;
    }
    return unlink();
  }

  miss_history& history() noexcept { return history_; }

 private:
  std::uint16_t room() const noexcept { return counts_; }
  void* unlink() noexcept { return std::exchange(first_, *static_cast<void**>(first_)); }

  void* first_ = nullptr;
  std::uint32_t counts_ = 0;
  std::uint16_t capacity_ = 0;
  miss_history history_;
};

using block_cache = std::array<free_list, size_class_count>;

/// `cache[size_class_of(size)]`, in fewer instructions.
inline free_list& list_for(block_cache& cache, std::size_t size) noexcept {
  static constexpr auto offsets = [] {
    std::array<std::uint16_t, size_class_by_sixteenths.size()> bytes{};
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      bytes[i] = size_class_by_sixteenths[i] * sizeof(free_list);
    }
    return bytes;
  }();
  return *reinterpret_cast<free_list*>(reinterpret_cast<char*>(&cache) + offsets[(size + 15) / 16]);
}

/// Stands in where there is no cache. With no block and no room, it is never written to.
inline constinit block_cache no_cache;

}  // namespace numatype::detail
