// Whether this process can place memory, as found out while it starts.
#pragma once

#include <atomic>

#include "base/shared_state.hpp"

namespace numatype::detail {

/// False until `begin_placing` first succeeds. Until then no owner answers with a node.
[[gnu::visibility("hidden")]] inline constinit std::atomic<bool> placing = false;

inline bool is_placing() noexcept { return placing.load(std::memory_order_acquire); }

/// What this process lacks for placing, as a sentence. Null if nothing.
const char* obstacle_to_placing() noexcept;

/// Whether there is no obstacle, and NUMATYPE_POLICY allows it, be it ever asked for or not.
bool can_place() noexcept;

/// A global of this type has its action run once, when placing begins. That may be inside malloc.
class placing_hook {
 public:
  explicit placing_hook(void (*action)()) noexcept;
  static void run_all() noexcept;

 private:
  void (*action_)();
  const placing_hook* next_;
};

/// Call before the first thing that would place memory. If placement is off, says once why.
bool begin_placing() noexcept;

/// The slot for what the program asks to have on `k`: the ordinary one, if placement is off.
inline slot slot_to_place_on(int k) noexcept {
  return k != ordinary && begin_placing() ? slot_of(k) : ordinary_slot;
}

}  // namespace numatype::detail
