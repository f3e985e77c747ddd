#pragma once

#include <barrier>
#include <cstdint>
#include <exception>
#include <functional>
#include <thread>
#include <vector>

#include "harness/settings.hpp"
#include "random.hpp"
#include "stopwatch.hpp"

namespace bench {

/// What belongs to one thread. No two share a cache line, or a pair of them.
struct alignas(128) worker {
  std::uint64_t index;
  int node;
  random_stream random;
  std::uint64_t operations = 0;
  std::exception_ptr failure = nullptr;
};

/// A workload's threads. The same ones fill its structures and then use them, so that ordinary
/// memory starts out where first touch would put it.
class team {
 public:
  explicit team(const settings& config);
  team(const team&) = delete;
  team& operator=(const team&) = delete;
  ~team();

  /// Runs `task` on every thread, waits for all, and rethrows what any of them threw.
  void each(const std::function<void(worker&)>& task);

  /// Runs `task(worker, part)` for each part below `count`, on the part's keeper.
  void each_part(std::uint64_t count, const std::function<void(worker&, std::uint64_t)>& task);

  /// Has every thread call `operation(worker)` over and over, for `seconds`.
  template <class Operation>
  void repeat_for(double seconds, Operation operation) {
    const stopwatch watch;
    each([&](worker& self) {
      do {
        for (int i = 0; i < calls_between_clock_reads; ++i) operation(self);
      } while (watch.seconds() < seconds);
    });
  }

  /// Each thread goes on with the same structures, from one node further on.
  void move_to_next_nodes();

  /// The operations so far, by the logical node of the threads that did them.
  [[nodiscard]] std::vector<std::uint64_t> operations() const;

 private:
  static constexpr int calls_between_clock_reads = 128;

  void serve(worker& self);
  void dismiss();

  settings config_;
  std::vector<worker> workers_;
  std::barrier<> meeting_;
  const std::function<void(worker&)>* task_ = nullptr;
  std::vector<std::thread> threads_;
};

}  // namespace bench
