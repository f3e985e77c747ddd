// The calls that read or set a thread's CPUs.

#include <pthread.h>

#include <array>
#include <cstdarg>

#include "pins.hpp"

namespace {

using namespace numatype::pinning;

/// 0 for the caller. Any other thread is first given time to reach its seat.
pid_t settled(pid_t thread) {
  if (thread == 0 || thread == gettid()) return 0;
  await_newcomers();
  return thread;
}

/// The kernel makes the id of a thread's clock from the thread's own. -1 if it has ended.
pid_t id_of(pthread_t thread) {
  clockid_t clock = 0;
  return pthread_getcpuclockid(thread, &clock) == 0 ? ~(clock >> 3) : -1;
}

long affinity_call(long number, pid_t thread, unsigned bytes, cpu_set_t* mask) {
  const pid_t subject = settled(thread);
  const long result = NEXT(syscall)(number, thread, bytes, mask);
  if (result > 0) hide_pin(subject, mask, result);
  if (result == 0 && number == SYS_sched_setaffinity) forget_pin(subject);
  return result;
}

}  // namespace

INTERPOSER int sched_getaffinity(pid_t thread, std::size_t bytes, cpu_set_t* mask) noexcept {
  const pid_t subject = settled(thread);
  const int result = NEXT(sched_getaffinity)(thread, bytes, mask);
  if (result == 0) hide_pin(subject, mask, bytes);
  return result;
}

INTERPOSER int sched_setaffinity(pid_t thread, std::size_t bytes, const cpu_set_t* mask) noexcept {
  const pid_t subject = settled(thread);
  const int result = NEXT(sched_setaffinity)(thread, bytes, mask);
  if (result == 0) forget_pin(subject);
  return result;
}

INTERPOSER int pthread_getaffinity_np(pthread_t thread, std::size_t bytes,
                                      cpu_set_t* mask) noexcept {
  const pid_t subject = settled(id_of(thread));
  const int error = NEXT(pthread_getaffinity_np)(thread, bytes, mask);
  if (error == 0) hide_pin(subject, mask, bytes);
  return error;
}

INTERPOSER int pthread_setaffinity_np(pthread_t thread, std::size_t bytes,
                                      const cpu_set_t* mask) noexcept {
  const pid_t subject = settled(id_of(thread));
  const int error = NEXT(pthread_setaffinity_np)(thread, bytes, mask);
  if (error == 0) forget_pin(subject);
  return error;
}

// libnuma, and so numactl, and LLVM's OpenMP come this way.
INTERPOSER long syscall(long number, ...) noexcept {
  std::array<long, 6> given{};
  std::va_list list;
  va_start(list, number);
  for (long& each : given) each = va_arg(list, long);
  va_end(list);

  if (number == SYS_sched_getaffinity || number == SYS_sched_setaffinity)
    return affinity_call(number, given[0], given[1], reinterpret_cast<cpu_set_t*>(given[2]));
  return NEXT(syscall)(number, given[0], given[1], given[2], given[3], given[4], given[5]);
}
