// Lets an audit survive garbage: a load from memory that has just been unmapped, or a container's
// iterator that crashes, aborts or spins.
//
// While any guard exists, the process's handlers for those signals are ours. They jump out of the
// innermost attempt of the thread at fault, and pass every other signal to the program's handler.
// A jump runs no destructor, so an attempt must hold nothing that needs one.
#pragma once

#include <csignal>
#include <optional>
#include <vector>

namespace numatype::detail::auditing {

struct attempt;

class fault_guard {
 public:
  fault_guard();
  fault_guard(const fault_guard&) = delete;
  fault_guard& operator=(const fault_guard&) = delete;
  ~fault_guard();

  /// False if `work` faults, aborts or throws.
  template <class Work>
  bool survives(Work work) const {
    return run([](void* context) { (*static_cast<Work*>(context))(); }, &work);
  }

  /// From now on, an attempt also fails after a second or two of processor time without a `pause`.
  void limit_time();

  /// Takes code that an attempt calls back out of that attempt.
  class pause {
   public:
    pause();
    pause(const pause&) = delete;
    pause& operator=(const pause&) = delete;
    ~pause();

   private:
    attempt* paused_;
  };

 private:
  static bool run(void (*work)(void*), void* context);

  sigset_t old_mask_{};
  std::vector<char> signal_stack_;  // empty if the thread has its own
  bool is_time_limited_ = false;
  std::optional<int> timer_;
};

}  // namespace numatype::detail::auditing
