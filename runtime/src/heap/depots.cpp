#include "heap/depots.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>

namespace numatype::detail {
namespace {

struct alignas(64) depot {
  std::mutex lock;
  std::atomic<unsigned> count = 0;  ///< Read without the lock only as a hint.
  std::array<free_list, depot_capacity> lists;
};

constinit std::array<std::array<depot, size_class_count>, slot_count> depots;

}  // namespace

bool deposit(slot window, unsigned size_class, free_list blocks) noexcept {
  depot& store = depots[window][size_class];
  if (store.count.load(std::memory_order_relaxed) == store.lists.size()) return false;
  const std::lock_guard lock(store.lock);
  const unsigned count = store.count.load(std::memory_order_relaxed);
  if (count == store.lists.size()) return false;
  store.lists[count] = blocks;
  store.count.store(count + 1, std::memory_order_relaxed);
  return true;
}

void withdraw(slot window, unsigned size_class, free_list& list) noexcept {
  depot& store = depots[window][size_class];
  if (store.count.load(std::memory_order_relaxed) == 0) return;
  const std::lock_guard lock(store.lock);
  const unsigned count = store.count.load(std::memory_order_relaxed);
  if (count == 0) return;
  free_list& newest = store.lists[count - 1];
  newest.move_front(std::min(newest.size(), list.capacity()), list);
  if (newest.is_empty()) store.count.store(count - 1, std::memory_order_relaxed);
}

}  // namespace numatype::detail
