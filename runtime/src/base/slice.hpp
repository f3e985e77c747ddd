// What is known about 64 KiB of the reservation. All zeros means that it is not ours.
//
// Any thread may read a slice at any time. Its window changes only while it holds no block, and so
// does its size class, except to `uncached`, which is right for any block.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <numatype/detail/abi_layout.hpp>

namespace numatype::detail {

inline constexpr std::size_t slice_size = std::size_t{1} << slice_shift;

/// A relaxed load. Clang spends an instruction more on std::atomic's, and these are the hottest.
inline unsigned peek(const std::uint8_t& byte) noexcept {
#if __has_feature(thread_sanitizer)
  return __atomic_load_n(&byte, __ATOMIC_RELAXED);
#else
  return static_cast<const volatile std::uint8_t&>(byte);
#endif
}

class slice {
 public:
  enum use : std::uint8_t {
    unmapped,
    idle,      ///< Mapped for an arena, but not committed.
    released,  ///< The same, with its pages still in memory.
    arena,
    /// Some block here is known by an address inside it, so none may go to a cache.
    arena_with_offsets,
    slab,
    /// Plus n, if the block has at least 2^n and under 2^(n+1) slices from this one on.
    large_block,
  };

  unsigned window() const noexcept { return peek(window_); }

  /// The same as `window`, until a range is tracked in the slice. Then 0: ask the side table.
  unsigned answer() const noexcept { return peek(answer_); }

  unsigned size_class() const noexcept { return peek(size_class_); }
  unsigned used_for() const noexcept { return peek(use_); }

  bool is_mapped() const noexcept { return used_for() != unmapped; }
  bool is_idle() const noexcept { return used_for() == idle; }
  bool is_released() const noexcept { return used_for() == released; }
  bool is_unused() const noexcept { return used_for() - idle < arena - idle; }
  /// Or a slab, which is committed and released in the same way.
  bool is_in_arena() const noexcept { return used_for() - arena < large_block - arena; }
  /// The same, for a thread that has just stored something which this load must not overtake.
  bool is_in_arena_by_now() const noexcept {
    return unsigned{__atomic_load_n(&use_, __ATOMIC_SEQ_CST)} - arena < large_block - arena;
  }
  bool is_slab() const noexcept { return used_for() == slab; }
  bool is_in_large_block() const noexcept { return used_for() >= large_block; }

  void assign(unsigned window) noexcept {
    static_assert(offsetof(slice, window_) == layout::slice_window &&
                  offsetof(slice, answer_) == layout::slice_answer &&
                  offsetof(slice, size_class_) == layout::slice_size_class &&
                  sizeof(slice) == layout::slice_bytes);
    store(window_, window);
    store(answer_, window);
  }

  void note_tracked_range() noexcept { store(answer_, 0); }
  void set_size_class(unsigned size_class) noexcept { store(size_class_, size_class); }
  void use_for(unsigned purpose) noexcept { store(use_, purpose); }

 private:
  /// Sixteen slices share a cache line that every thread reads, so it is written only to change it.
  static void store(std::uint8_t& byte, unsigned value) noexcept {
    if (peek(byte) != value) std::atomic_ref(byte).store(value, std::memory_order_relaxed);
  }

  std::uint8_t window_;
  std::uint8_t size_class_;
  std::uint8_t answer_;
  std::uint8_t use_;
};

}  // namespace numatype::detail
