// The calls that start a thread.

#include <pthread.h>
#include <threads.h>

#include <cstdlib>

#include "pins.hpp"

namespace {

using namespace numatype::pinning;

template <class Result>
struct thread_start {
  Result (*function)(void*);
  void* argument;
  seat reserved;

  static Result run(void* allocated) {
    const thread_start start = *static_cast<thread_start*>(allocated);
    sit_down(start.reserved);
    std::free(allocated);
    return start.function(start.argument);
  }
};

/// `create` starts a thread from a function and its argument, and returns 0 if it could.
template <class Result, class Create>
int create_pinned(Result (*function)(void*), void* argument, Create create) {
  if (!pins_new_threads()) return create(function, argument);
  auto* start = static_cast<thread_start<Result>*>(std::malloc(sizeof(thread_start<Result>)));
  if (start == nullptr) {
    const lifted_pin lifted;
    return create(function, argument);
  }

  *start = {function, argument, reserve_seat()};
  const int error = create(&thread_start<Result>::run, start);
  if (error != 0) {
    cancel(start->reserved);
    std::free(start);
  }
  return error;
}

/// Attributes that name none report every CPU there could be.
bool names_cpus(const pthread_attr_t* attributes) {
  cpu_set_t cpus[cpu_limit / CPU_SETSIZE];
  return attributes != nullptr && pthread_attr_getaffinity_np(attributes, sizeof cpus, cpus) == 0 &&
         CPU_COUNT_S(sizeof cpus, cpus) < cpu_limit;
}

}  // namespace

INTERPOSER int pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                              void* (*function)(void*), void* argument) noexcept {
  const auto create = [&](void* (*first)(void*), void* given) {
    return NEXT(pthread_create)(thread, attributes, first, given);
  };
  if (names_cpus(attributes)) return create(function, argument);
  return create_pinned(function, argument, create);
}

// The C library does not route this one through pthread_create.
INTERPOSER int thrd_create(thrd_t* thread, thrd_start_t function, void* argument) {
  static_assert(thrd_success == 0);
  return create_pinned(function, argument, [&](thrd_start_t first, void* given) {
    return NEXT(thrd_create)(thread, first, given);
  });
}
