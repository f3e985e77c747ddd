#include "heap/list_capacity.hpp"

#include <cstdint>
#include <utility>

namespace numatype::detail {
namespace {

constexpr std::size_t unearned_limit = 2 * mebibyte;
constexpr std::size_t growth_limit = mebibyte;

/// A list doubles once it has missed this often, beyond once in 64 blocks.
constexpr unsigned misses_to_grow = 64;
constexpr unsigned misses_forgiven = 256 / 64;

/// Half of it fills two cache lines, so that threads seldom share one.
constexpr std::size_t least_capacity(unsigned size_class) {
  return std::max<std::size_t>(256 / size_of_class(size_class), 1);
}

std::size_t bytes_beyond_usual(unsigned size_class, std::size_t capacity) {
  return (capacity - std::min(capacity, usual_capacity(size_class))) * size_of_class(size_class);
}

void resize(thread_heaps& own, unsigned size_class, free_list& list, std::size_t capacity) {
  const std::size_t change = (capacity - list.capacity()) * size_of_class(size_class);
  own.cache_capacity += change;
  total_cache_capacity += change;
  own.cache_growth +=
      bytes_beyond_usual(size_class, capacity) - bytes_beyond_usual(size_class, list.capacity());
  list.set_capacity(capacity);
  list.history().misses = 0;
}

/// No more than it has, if it may not grow.
std::size_t next_capacity(const thread_heaps& own, unsigned size_class, const free_list& list,
                          bool goes_both_ways) {
  const std::size_t usual = usual_capacity(size_class);
  const std::size_t doubled = 2 * list.capacity();
  if (list.capacity() < usual) return std::min(doubled, usual);
  const std::size_t growth = own.cache_growth + list.capacity() * size_of_class(size_class);
  return goes_both_ways && doubled <= UINT16_MAX && growth <= growth_limit ? doubled : 0;
}

}  // namespace

void note_miss(thread_heaps& own, unsigned size_class, free_list& list, miss kind) noexcept {
  const bool was_dry = std::exchange(list.history().has_run_dry, kind == miss::empty);
  const bool is_free = total_cache_capacity.load(std::memory_order_relaxed) < unearned_limit;
  if (list.capacity() == 0) {
    return resize(own, size_class, list,
                  is_free ? usual_capacity(size_class) : least_capacity(size_class));
  }
  list.history().misses += list.history().misses < misses_to_grow;
  if (!is_free && list.history().misses < misses_to_grow) return;
  const std::size_t next = next_capacity(own, size_class, list, was_dry && kind == miss::full);
  if (next > list.capacity()) resize(own, size_class, list, next);
}

void note_hits(free_list& list) noexcept {
  list.history().misses -= std::min<unsigned>(list.history().misses, misses_forgiven);
}

void limit_capacity(thread_heaps& own, unsigned size_class, free_list& list,
                    std::size_t most) noexcept {
  if (list.capacity() > most) resize(own, size_class, list, most);
}

}  // namespace numatype::detail
