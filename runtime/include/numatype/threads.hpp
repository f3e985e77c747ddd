// Threads that run on a logical node, or on one CPU.
#pragma once

#include <functional>
#include <numatype/nodes.hpp>
#include <thread>
#include <type_traits>
#include <utility>

namespace numatype {

enum class spread {
  sparse,  ///< Over all nodes in turn; every core before any second hardware thread.
  dense,   ///< One node's cores, then their other hardware threads, then the next node.
};

namespace detail {

[[gnu::visibility("default")]] void join_node(int k) noexcept;
[[gnu::visibility("default")]] void pin_to_node(int k) noexcept;
[[gnu::visibility("default")]] void pin_to_cpu(spread order, int index) noexcept;

struct run_on_node {
  int k;

  template <class Function, class... Args>
  void operator()(Function&& function, Args&&... args) const {
    pin_to_node(k);
    static_cast<void>(std::invoke(std::forward<Function>(function), std::forward<Args>(args)...));
  }
};

}  // namespace detail

/// `std::thread(function, args...)`, on logical node `k` before `function` runs.
template <class Function, class... Args>
[[nodiscard]] std::thread start_thread(int k, Function&& function, Args&&... args) {
  return std::thread(detail::run_on_node{detail::checked_logical_node("start_thread", k)},
                     std::forward<Function>(function), std::forward<Args>(args)...);
}

/// Pins the calling thread to logical node `k`. What it allocates with no placed owner goes there,
/// statics aside, and the threads that it starts join too. `ordinary` leaves the node.
inline void join_node(int k) {
  detail::join_node(k == ordinary ? k : detail::checked_logical_node("join_node", k));
}

/// Pins the calling thread to the `index`-th CPU in the given order, which wraps round.
inline void pin_this_thread(spread order, int index) {
  if (index < 0) detail::reject("pin_this_thread", index, "is not an index (0 or more)");
  detail::pin_to_cpu(order, index);
}

}  // namespace numatype

/// A `std::thread` that runs on logical node `Node`, and has its stack there.
template <int Node>
class thread_numa : public std::thread {
  static_assert(numatype::detail::is_logical_node(Node), "thread_numa<k>: k must be 0 to 31");

 public:
  thread_numa() noexcept = default;

  template <class Function, class... Args,
            class = std::enable_if_t<!std::is_base_of_v<std::thread, std::decay_t<Function>>>>
  explicit thread_numa(Function&& function, Args&&... args)
      : std::thread(numatype::detail::run_on_node{Node}, std::forward<Function>(function),
                    std::forward<Args>(args)...) {}
};
