// The plugin knows a static's initialiser when it sees one. For prebuilt code, the calls that make
// it run once are redirected, so that it allocates ordinary memory.
#include "owner/threads/initialisers.hpp"

#include <pthread.h>

#include <array>
#include <cstddef>

#include "lifecycle/diversions/loaded_objects.hpp"
#include "lifecycle/diversions/redirect.hpp"
#include "lifecycle/lifecycle.hpp"
#include "owner/threads/viewpoint.hpp"

namespace numatype::detail {
namespace {

/// An initialiser that was begun with a node current, or on a thread that has joined one.
struct initialiser {
  const void* flag;
  slot outer;
};

constinit thread_local std::array<initialiser, 4> running{};
constinit thread_local std::size_t running_count = 0;

bool is_plainly_ordinary() { return (this_thread.current | own_viewpoint().home) == ordinary_slot; }

void begin(const void* flag) {
  if (is_plainly_ordinary() || running_count == running.size()) return;
  running[running_count++] = {flag, this_thread.current};
  this_thread.current = ordinary_slot;
}

/// One that was under way when placing began has no entry.
void end(const void* flag) {
  if (running_count == 0 || running[running_count - 1].flag != flag) return;
  this_thread.current = running[--running_count].outer;
}

constinit original<int(void*)> real_acquire;
constinit original<void(void*)> real_release;
constinit original<void(void*)> real_abort;
constinit original<int(pthread_once_t*, void (*)())> real_once;

int acquire(void* guard) {
  const int must_initialise = real_acquire(guard);
  if (must_initialise != 0) begin(guard);
  return must_initialise;
}

template <auto& Real>
void finish(void* guard) {
  end(guard);
  Real(guard);
}

[[gnu::noinline]] int once_for_placed_caller(pthread_once_t* flag, void (*action)()) {
  if (is_in_loaded_object(address_of(flag))) begin(flag);
  const struct ender {
    const void* flag;
    ~ender() { end(flag); }
  } on_the_way_out{flag};
  return real_once(flag, action);
}

int once(pthread_once_t* flag, void (*action)()) {
  // glibc's flag reads 2 when the action has run. Most calls find it so.
  const bool has_run = __atomic_load_n(flag, __ATOMIC_RELAXED) == 2;
  return has_run || is_plainly_ordinary() ? real_once(flag, action)
                                          : once_for_placed_caller(flag, action);
}

const placing_hook redirect_initialisers([] {
  // The ends first, so that no initialiser is begun and never ended.
  redirect({{{"__cxa_guard_release", finish<real_release>, real_release},
             {"__cxa_guard_abort", finish<real_abort>, real_abort},
             {"__cxa_guard_acquire", acquire, real_acquire},
             {"pthread_once", once, real_once}}});
});

}  // namespace

bool is_initialising_static() noexcept { return running_count != 0; }

}  // namespace numatype::detail
