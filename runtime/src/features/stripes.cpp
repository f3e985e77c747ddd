// Striped arrays. One that has several parts is a mapping, and each part is recorded as a placed
// mapping of its node. So owners, stats, remap and the profiler need to know nothing of stripes.
#include <algorithm>
#include <cstdint>
#include <mutex>
#include <new>
#include <numatype/memory_resource.hpp>
#include <numatype/stripe.hpp>

#include "base/locks.hpp"
#include "base/new_handler.hpp"
#include "base/runtime_section.hpp"
#include "features/mappings/record_changes.hpp"
#include "heap/huge_pages.hpp"
#include "heap/observer.hpp"
#include "lifecycle/lifecycle.hpp"
#include "machine/mappings.hpp"

namespace numatype::detail {
namespace {

struct striped_array {
  std::size_t count, element_size, element_alignment;

  /// The same when it is freed as when it was made.
  bool is_mapping() const { return stripe_of(count, 0).end < count && can_place(); }

  /// One that would not fill a page is not worth one.
  std::size_t alignment() const {
    const bool fills_page = count * element_size >= page_size();
    return fills_page ? std::max(element_alignment, page_size()) : element_alignment;
  }

  std::size_t mapped_size() const { return round_up(count * element_size, page_size()); }

  template <class Visit>
  void for_each_part(std::uintptr_t start, Visit visit) const {
    for (int k = 0; k < node_count(); ++k) {
      const auto [begin, end] = stripe_of(count, k);
      if (begin == end) continue;
      visit(address_range{start + begin * element_size,
                          round_up((end - begin) * element_size, page_size())},
            slot_of(k));
    }
  }
};

address_range reserve_aligned(std::size_t size, std::size_t alignment) {
  const address_range room = reserve_addresses(size + alignment - page_size());
  if (room.size == 0) return {};
  const address_range kept{round_up(room.begin, alignment), size};
  if (kept.begin != room.begin) release_addresses({room.begin, kept.begin - room.begin});
  if (kept.end() != room.end()) release_addresses({kept.end(), room.end() - kept.end()});
  return kept;
}

void unmap_parts(address_range whole) {
  forget_pages(whole);
  if (release_addresses(whole) != 0) discard_pages(whole);
}

void* map_parts(const striped_array& array) {
  const bool is_placing = begin_placing();
  const runtime_section section;
  const address_range whole = reserve_aligned(array.mapped_size(), array.alignment());
  if (whole.size == 0) return nullptr;
  const std::lock_guard lock(locks::mappings);
  array.for_each_part(whole.begin, [&](address_range part, slot place) {
    prefer_pages(part, pages_for_block(part.size));
    record_mapping(part, is_placing ? place : ordinary_slot);
  });
  // Writable last, because under mlockall that step brings the pages in.
  if (make_writable(whole) == 0) return whole.pointer();
  unmap_parts(whole);
  return nullptr;
}

void* new_mapping(const striped_array& array, const void* caller) {
  void* const storage = with_new_handler([&] { return map_parts(array); });
  if (observer == nullptr) return storage;
  array.for_each_part(address_of(storage), [=](address_range part, slot) {
    observer->allocated(part.pointer(), part.size, contents::mapping, caller);
  });
  return storage;
}

}  // namespace

// Whatever the size of an element, as many of them as a page has bytes fill whole pages.
index_range stripe_of(std::size_t count, int k) noexcept {
  const std::size_t step = page_size();
  const std::size_t parts = node_count();
  const auto start_of = [=](std::size_t part) {
    if (part >= parts) return count;
    const std::size_t even = count / parts * part + (count % parts * part + parts - 1) / parts;
    return even + std::min(count - even, (step - even % step) % step);
  };
  return {start_of(k), start_of(k + 1)};
}

void* allocate_striped(std::size_t count, std::size_t element_size, std::size_t alignment) {
  if (count > PTRDIFF_MAX / element_size) throw std::bad_array_new_length();
  const striped_array array{count, element_size, alignment};
  if (array.is_mapping()) return new_mapping(array, __builtin_return_address(0));
  // So that it is no stray of an object on another node.
  if (observer != nullptr && can_place()) observer->making_object();
  return new_on_node(0, count * element_size, array.alignment());
}

void free_striped(void* storage, std::size_t count, std::size_t element_size,
                  std::size_t alignment) noexcept {
  const striped_array array{count, element_size, alignment};
  if (!array.is_mapping()) return delete_on_node(storage, array.alignment());
  if (observer != nullptr) {
    array.for_each_part(address_of(storage),
                        [](address_range part, slot) { observer->unmapping(part); });
  }
  const runtime_section section;
  const std::lock_guard lock(locks::mappings);
  unmap_parts({address_of(storage), array.mapped_size()});
}

}  // namespace numatype::detail
