// Where the profiler is told of each placed block. While there is an observer, the threads' caches
// are hidden from the interposers, which therefore call the library. So the quick paths need no
// test.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "base/address_range.hpp"
#include "base/shared_state.hpp"

namespace numatype::detail {

enum class contents { undefined, defined, mapping };

class heap_observer {
 public:
  /// Returns `block`, which may be null. `caller` only tells call sites apart.
  virtual void* allocated(void* block, std::size_t size, contents held,
                          const void* caller) noexcept = 0;

  /// True if the observer takes the block over, and will free it. These ignore one that was not
  /// seen.
  virtual bool freeing(const void* block) noexcept = 0;
  virtual void unmapping(address_range pages) noexcept = 0;

  /// The block ends, and `allocated` will tell of its successor. Returns its size.
  virtual std::size_t resizing(const void* block) noexcept = 0;

  /// The thread's next block is the object of a `make_on`.
  virtual void making_object() noexcept = 0;

  /// Blocks that belong to no object may follow.
  virtual void opening_scope(slot place) noexcept = 0;

 protected:
  ~heap_observer() = default;
};

/// What `realloc` adds to a block may hold old pointers, which would mislead the observer.
inline void clear_growth(void* block, std::size_t kept_size, std::size_t size) noexcept {
  if (block == nullptr || size <= kept_size) return;
  std::memset(static_cast<char*>(block) + kept_size, 0, std::min(size - kept_size, mebibyte));
}

void* allocate_unobserved(std::size_t size, slot place) noexcept;
void release_unobserved(void* placed) noexcept;

/// Set at most once, before anything is placed.
[[gnu::visibility("hidden")]] inline constinit heap_observer* observer = nullptr;

}  // namespace numatype::detail
