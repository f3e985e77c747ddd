#include "pins.hpp"

#include <pthread.h>

#include <cerrno>
#include <ctime>

namespace numatype::pinning {
namespace {

constinit std::atomic<bool> is_active;
constinit cpu_mask own_cpus;  // of each thread that has a pin
constinit std::atomic<int> threads_on_their_way;
constinit std::atomic<bool> has_threads, has_forked_lately;
pthread_key_t leaves_at_exit;

[[gnu::tls_model("initial-exec")]] constinit thread_local seat own_seat;
[[gnu::tls_model("initial-exec")]] constinit thread_local bool was_pinned_at_fork;

class kept_errno {
 public:
  ~kept_errno() { errno = before_; }

 private:
  int before_ = errno;
};

/// Asks the kernel too: a thread can be moved from outside.
bool is_pinned() {
  return own_seat.is_held() && cpu_mask::of_this_thread() == cpu_mask::only(own_seat.holder.cpu);
}

void pin_this_thread(seat taken) {
  if (taken.entry == nullptr) return own_cpus.apply();
  sign(taken);
  own_seat = taken;
  cpu_mask::only(taken.holder.cpu).apply();
  pthread_setspecific(leaves_at_exit, &own_seat);
}

/// The seat may be that of our parent, whose thread-locals the child of vfork shares.
void unpin_if_alone() {
  if (has_threads) return;
  own_cpus.apply(own_seat.holder.thread);
  leave(own_seat);
}

void before_fork() {
  if (!is_active) return;
  const kept_errno kept;
  was_pinned_at_fork = is_pinned();
  if (was_pinned_at_fork) unpin_if_alone();
  ++children_on_their_way();
  has_forked_lately = true;
}

void pin_forked_child() {
  if (!is_active) return;
  const kept_errno kept;
  threads_on_their_way = 0;
  has_threads = has_forked_lately = false;
  own_seat = {};
  if (!was_pinned_at_fork) own_cpus = cpu_mask::of_this_thread();
  is_active = getppid() != 0;  // or else it is in a new namespace, where the table's ids are wrong
  pin_this_thread(is_active ? take_seat(own_cpus) : seat{});
  if (--children_on_their_way() < 0) children_on_their_way() = 0;
}

void pin_new_program() {
  const seat taken = take_seat(own_cpus);
  // Whoever started it may be choosing its CPUs just now.
  if (cpu_mask::of_this_thread() == own_cpus)
    pin_this_thread(taken);
  else
    leave(taken);
}

/// Go counts its CPUs and starts programs without the C library, so it would see a pin.
bool is_go_program() {
  const bool found = dlsym(RTLD_DEFAULT, "crosscall2") != nullptr;
  dlerror();
  return found;
}

void set_up() {
  const kept_errno kept;
  if (is_go_program() || !open_seats() ||
      pthread_key_create(&leaves_at_exit, [](void*) { leave(own_seat); }) != 0)
    return;
  own_cpus = cpu_mask::of_this_thread();
  pthread_atfork(before_fork, nullptr, pin_forked_child);
  is_active = true;
  if (!is_first_process()) pin_new_program();
}

[[gnu::constructor]] void set_up_once() {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, set_up);
}

seat seat_for(pid_t thread) { return thread == 0 ? own_seat : seat_of(thread); }

}  // namespace

bool pins_new_threads() {
  set_up_once();  // another library's constructor may start a thread before ours has run
  return is_active && (is_pinned() || cpu_mask::of_this_thread() == own_cpus);
}

seat reserve_seat() {
  const kept_errno kept;
  if (has_forked_lately) await_newcomers();  // so that seats go in the order of starting
  has_threads = true;
  if (gettid() == getpid() && !own_seat.is_held()) pin_this_thread(take_seat(own_cpus));
  ++threads_on_their_way;
  return take_seat(own_cpus);
}

void sit_down(seat reserved) {
  pin_this_thread(reserved);
  --threads_on_their_way;
}

void cancel(const seat& reserved) {
  leave(reserved);
  --threads_on_their_way;
}

void await_newcomers() {
  const kept_errno kept;
  const bool has_forked = has_forked_lately.exchange(false);
  // Bounded, since a child may have been killed, or the caller may hold a lock that a thread needs.
  constexpr int most_pauses = 2000;
  constexpr timespec pause{0, 50'000};
  for (int pauses = 0; pauses < most_pauses; ++pauses) {
    if (threads_on_their_way == 0 && (!has_forked || children_on_their_way() <= 0)) return;
    NEXT(syscall)(SYS_nanosleep, &pause, nullptr);  // unlike nanosleep, no cancellation point
  }
  if (has_forked) children_on_their_way() = 0;
}

void hide_pin(pid_t thread, cpu_set_t* mask, std::size_t bytes) {
  if (!is_active || CPU_COUNT_S(bytes, mask) != 1) return;
  const seat found = seat_for(thread);
  const bool is_in_this_process = thread == 0 || found.holder.process == getpid();
  if (found.is_held() && is_in_this_process && CPU_ISSET_S(found.holder.cpu, bytes, mask))
    own_cpus.copy_to(mask, bytes);
}

void forget_pin(pid_t thread) {
  // By its id, because the child of vfork shares its parent's thread-locals.
  if (is_active) leave(seat_of(thread == 0 ? gettid() : thread));
}

lifted_pin::lifted_pin() : was_pinned_(is_pinned()) {
  if (!was_pinned_) return;
  own_cpus.apply();
  unpin_if_alone();
}

lifted_pin::~lifted_pin() {
  const kept_errno kept;
  if (was_pinned_ && own_seat.is_held()) cpu_mask::only(own_seat.holder.cpu).apply();
}

}  // namespace numatype::pinning
