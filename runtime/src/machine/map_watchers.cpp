#include "machine/map_watchers.hpp"

#include <sys/syscall.h>
#include <unistd.h>

#include <ctime>
#include <mutex>
#include <numatype/detail/map_watcher.hpp>
#include <utility>

#include "base/locks.hpp"
#include "base/runtime_section.hpp"

namespace numatype::detail {
namespace {

constinit map_watcher* watchers = nullptr;

/// Leaves `visited`, and begins a visit of the next, or of the first if that is null.
map_watcher* move_on_from(map_watcher* visited) {
  const runtime_section section;
  const std::lock_guard lock(locks::map_watchers);
  map_watcher* const next = visited != nullptr ? visited->next : watchers;
  if (visited != nullptr) --visited->visitors;
  if (next != nullptr) ++next->visitors;
  return next;
}

bool try_to_unlink(map_watcher& watcher) {
  const std::lock_guard lock(locks::map_watchers);
  if (watcher.visitors > 0) return false;
  *watcher.link_to_self = watcher.next;
  if (watcher.next != nullptr) watcher.next->link_to_self = watcher.link_to_self;
  return true;
}

}  // namespace

void watch_map(map_watcher& watcher) noexcept {
  const runtime_section section;
  const std::lock_guard lock(locks::map_watchers);
  watcher.next = std::exchange(watchers, &watcher);
  watcher.link_to_self = &watchers;
  if (watcher.next != nullptr) watcher.next->link_to_self = &watcher.next;
}

void unwatch_map(map_watcher& watcher) noexcept {
  const runtime_section section;
  constexpr timespec pause{.tv_sec = 0, .tv_nsec = 100'000};
  // The C library's nanosleep is a cancellation point.
  while (!try_to_unlink(watcher)) syscall(SYS_nanosleep, &pause, nullptr);
}

void notify_map_watchers() noexcept {
  for (map_watcher* each = nullptr; (each = move_on_from(each)) != nullptr;) each->notify(*each);
}

void forget_other_map_visitors() noexcept {
  for (map_watcher* each = watchers; each != nullptr; each = each->next) each->visitors = 0;
}

}  // namespace numatype::detail
