// The data that the plugin's own code reads, so as not to call the runtime. It is as private as
// abi.hpp. The runtime checks every number here against its types.
#pragma once

#include <cstddef>
#include <cstdint>

namespace numatype::detail {

/// The size class of blocks that go straight back to their source. Its list never has room.
inline constexpr unsigned uncached = 0;

inline constexpr unsigned size_class_count = 33;

/// Steps of 16 bytes up to 128, and then four to each doubling: a subset of mimalloc's sizes.
constexpr std::size_t size_of_class(unsigned size_class) noexcept {
  if (size_class <= 8) return std::size_t{16} * size_class;
  return std::size_t{4 + size_class % 4} << (size_class / 4 + 3);
}

inline constexpr std::size_t largest_cached_size = size_of_class(size_class_count - 1);

/// No two of mimalloc's pages share a slice, so all blocks that start in one have the same size.
inline constexpr unsigned slice_shift = 16;

/// new, delete and sized delete, each for an object and for an array.
inline constexpr const char* skipped_operators[] = {"_Znwm",  "_Znam",   "_ZdlPv",
                                                    "_ZdaPv", "_ZdlPvm", "_ZdaPvm"};

enum class link_mode : std::uint8_t {
  careful,  ///< Call `operator new` under a guard. This is right at any time.
  quiet,    ///< Nothing has been placed, so no guard would change anything.
  direct,   ///< Pass the owners to the runtime.
};

/// Each executable or library has one of its own, which the runtime keeps up to date. Every thread
/// reads it, so it shares no cache line with the program's variables.
struct alignas(64) link_state {
  link_mode mode;
  bool has_usual_new;      ///< The one that the rest of the process has.
  bool has_own_operators;  ///< The interposers'.
  std::uintptr_t reservation_begin;
  /// At most the reservation's end. 0 unless the link's code may use the caches itself.
  std::uintptr_t direct_end;
  const void* slices;
  /// For a size of up to 16 times the index: the offset of its list in a cache, in words.
  std::uint8_t list_by_size[1024 / 16 + 1];
};

namespace layout {

inline constexpr char thread_symbol[] = "_ZN8numatype6detail4abi211this_threadE";
inline constexpr unsigned current = 0, latest_freed = 3, caches = 24;

inline constexpr unsigned slice_bytes = 4, slice_window = 0, slice_size_class = 1, slice_answer = 2;

inline constexpr unsigned list_bytes = 16, list_first = 0, list_counts = 8;

/// A list's counts are its room, in the low half, and its pops, in the top byte. A pop that would
/// overflow that byte is left to the library, which thus gets a turn to tidy up.
inline constexpr std::uint32_t counts_of_pop = (1U << 24) + 1;

}  // namespace layout
}  // namespace numatype::detail
