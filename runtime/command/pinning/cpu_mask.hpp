// A set of CPUs, as the kernel itself reports and takes it.
#pragma once

#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "next_definition.hpp"

namespace numatype::pinning {

inline constexpr int cpu_limit = 8192;  // the most that Linux can be built for

class cpu_mask {
 public:
  static cpu_mask only(int cpu) {
    cpu_mask mask;
    CPU_SET_S(cpu, sizeof sets_, mask.sets_);
    return mask;
  }

  static cpu_mask of_this_thread() {
    cpu_mask mask;
    NEXT(syscall)(SYS_sched_getaffinity, 0, sizeof sets_, mask.sets_);
    return mask;
  }

  /// If the cpuset has shrunk since, this fails and the thread stays where it may run.
  void apply(pid_t thread = 0) const {
    NEXT(syscall)(SYS_sched_setaffinity, thread, sizeof sets_, sets_);
  }

  void copy_to(cpu_set_t* mask, std::size_t bytes) const {
    std::memcpy(mask, sets_, std::min(bytes, sizeof sets_));
  }

  [[nodiscard]] bool has(int cpu) const { return CPU_ISSET_S(cpu, sizeof sets_, sets_); }

  bool operator==(const cpu_mask& other) const {
    return CPU_EQUAL_S(sizeof sets_, sets_, other.sets_);
  }

 private:
  cpu_set_t sets_[cpu_limit / CPU_SETSIZE]{};
};

}  // namespace numatype::pinning
