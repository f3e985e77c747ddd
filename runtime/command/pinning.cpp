// The library that `numatype run --affinity` preloads. It pins each new thread to the first of the
// least used CPUs, so the place of a thread that has ended goes to the next one.
//
// The main thread is pinned only when it starts another. Until then the program can count its CPUs,
// and shells and servers that fork are left to the scheduler.
//
// This runs inside any program, so it needs nothing but the C library.

#include "pinning.hpp"

#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <threads.h>
#include <unistd.h>

#include <cstdlib>

namespace {

constexpr int cpu_limit = 8192;  // the most that Linux can be built for

struct seat {
  int cpu;
  int threads;
};

class cpu_mask {
 public:
  cpu_mask() { CPU_ZERO_S(sizeof sets_, sets_); }

  static cpu_mask of_this_thread() {
    cpu_mask mask;
    sched_getaffinity(0, sizeof mask.sets_, mask.sets_);
    return mask;
  }

  static bool is_given_in(const pthread_attr_t* attributes) {
    cpu_mask mask;
    return attributes != nullptr &&
           pthread_attr_getaffinity_np(attributes, sizeof mask.sets_, mask.sets_) == 0 &&
           mask.count() < cpu_limit;
  }

  void add(int cpu) { CPU_SET_S(cpu, sizeof sets_, sets_); }
  [[nodiscard]] int count() const { return CPU_COUNT_S(sizeof sets_, sets_); }

  /// If the cpuset has shrunk since, this fails and the thread stays where it may run.
  void apply() const { sched_setaffinity(0, sizeof sets_, sets_); }

 private:
  cpu_set_t sets_[cpu_limit / CPU_SETSIZE];
};

seat seats[cpu_limit];  // not allocated: malloc itself may be starting a thread
int seat_count = 0;
bool is_main_seated = false;
pthread_mutex_t seats_mutex = PTHREAD_MUTEX_INITIALIZER;
pthread_key_t own_seat;
pthread_once_t set_up_once = PTHREAD_ONCE_INIT;

seat* take_seat() {
  pthread_mutex_lock(&seats_mutex);
  seat* best = seats;
  for (int i = 1; i < seat_count; ++i)
    if (seats[i].threads < best->threads) best = &seats[i];
  ++best->threads;
  pthread_mutex_unlock(&seats_mutex);
  return best;
}

void leave_seat(void* taken) {
  pthread_mutex_lock(&seats_mutex);
  --static_cast<seat*>(taken)->threads;
  pthread_mutex_unlock(&seats_mutex);
}

void sit_down(seat* taken) {
  cpu_mask mask;
  mask.add(taken->cpu);
  mask.apply();
  pthread_setspecific(own_seat, taken);
}

void allow_all_seats() {
  cpu_mask mask;
  for (int i = 0; i < seat_count; ++i) mask.add(seats[i].cpu);
  mask.apply();
}

void start_over_in_child() {
  pthread_mutex_init(&seats_mutex, nullptr);
  for (int i = 0; i < seat_count; ++i) seats[i].threads = 0;
  is_main_seated = false;
  if (pthread_getspecific(own_seat) != nullptr) allow_all_seats();
  pthread_setspecific(own_seat, nullptr);
}

void read_seats(const char* list) {
  for (char* end = nullptr; seat_count < cpu_limit; list = end + (*end == ',' ? 1 : 0)) {
    const long cpu = std::strtol(list, &end, 10);
    if (end == list) return;
    seats[seat_count++].cpu = static_cast<int>(cpu);
  }
}

void set_up() {
  const char* list = std::getenv(numatype::command::pinning_variable);
  if (list == nullptr || pthread_key_create(&own_seat, leave_seat) != 0) return;
  read_seats(list);
  if (seat_count == 0) return;
  pthread_atfork(nullptr, nullptr, start_over_in_child);

  // A pinned thread passes its one CPU on through exec, vfork and posix_spawn.
  if (cpu_mask::of_this_thread().count() == 1) allow_all_seats();
}

[[gnu::constructor]] void set_up_at_start() { pthread_once(&set_up_once, set_up); }

/// Another library's constructor may start a thread before this one's has run.
bool is_pinning() {
  set_up_at_start();
  return seat_count > 0;
}

void seat_main_thread() {
  if (gettid() != getpid() || is_main_seated) return;
  is_main_seated = true;
  sit_down(take_seat());
}

template <class Result>
struct thread_start {
  Result (*function)(void*);
  void* argument;
  seat* taken;

  static Result run(void* allocated) {
    const thread_start start = *static_cast<thread_start*>(allocated);
    sit_down(start.taken);
    std::free(allocated);
    return start.function(start.argument);
  }
};

/// `create` starts a thread from a function and its argument, and returns 0 if it could.
template <class Result, class Create>
int create_pinned(Result (*function)(void*), void* argument, Create create) {
  auto* start = static_cast<thread_start<Result>*>(std::malloc(sizeof(thread_start<Result>)));
  if (start == nullptr) return create(function, argument);

  seat_main_thread();
  *start = {function, argument, take_seat()};
  const int error = create(&thread_start<Result>::run, start);
  if (error != 0) {
    leave_seat(start->taken);
    std::free(start);
  }
  return error;
}

template <class Function>
Function* next_definition(Function*, const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

extern "C" int pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                              void* (*function)(void*), void* argument) noexcept {
  const auto create = [&](void* (*first)(void*), void* given) {
    return next_definition(&pthread_create, "pthread_create")(thread, attributes, first, given);
  };
  // A program that chooses a thread's CPUs knows best.
  if (!is_pinning() || cpu_mask::is_given_in(attributes)) return create(function, argument);
  return create_pinned(function, argument, create);
}

// The C library does not route this one through pthread_create.
extern "C" int thrd_create(thrd_t* thread, thrd_start_t function, void* argument) {
  static_assert(thrd_success == 0);
  const auto create = [&](thrd_start_t first, void* given) {
    return next_definition(&thrd_create, "thrd_create")(thread, first, given);
  };
  return is_pinning() ? create_pinned(function, argument, create) : create(function, argument);
}
