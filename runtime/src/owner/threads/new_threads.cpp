#include "owner/threads/new_threads.hpp"

#include <pthread.h>

#include <array>
#include <atomic>
#include <numatype/abi.hpp>
#include <optional>
#include <string_view>
#include <utility>

#include "base/permanent_memory.hpp"
#include "base/runtime_section.hpp"
#include "heap/observer.hpp"
#include "lifecycle/diversions/loaded_objects.hpp"
#include "lifecycle/lifecycle.hpp"
#include "owner/threads/followed_locks.hpp"
#include "owner/threads/initialisers.hpp"
#include "owner/threads/openmp.hpp"
#include "owner/threads/scopes.hpp"
#include "owner/threads/viewpoint.hpp"
#include "threads/node_threads.hpp"

namespace numatype::detail {
namespace {

/// Set by the plugin's code just before it starts a thread.
constinit thread_local bool is_started_by_rewritten_code = false;

constinit std::atomic<unsigned> threads_numbered = 0;
constinit thread_local unsigned own_number = 0;

struct thread_start {
  void* (*routine)(void*);
  void* argument;
  errand work;
  bool follows_locks;
  unsigned number;
};

/// Carries a start to its thread. Not from malloc: a first free would give the thread an arena.
struct envelope {
  std::atomic<bool> is_taken;
  std::atomic<envelope*> next;
  thread_start start;
};

constinit envelope first_envelope{};

envelope* take_envelope() {
  for (envelope* tried = &first_envelope; tried != nullptr; tried = tried->next) {
    if (!tried->is_taken.exchange(true, std::memory_order_acquire)) return tried;
    if (tried->next != nullptr) continue;
    envelope* none = nullptr;
    tried->next.compare_exchange_strong(none,
                                        static_cast<envelope*>(allocate_for_good(sizeof *tried)));
  }
  return nullptr;
}

struct program_start {
  void* (*routine)(void*);
  void* argument;
};

[[gnu::noinline]] program_start open(envelope& received) {
  const thread_start start = received.start;
  received.is_taken.store(false, std::memory_order_release);
  own_number = start.number;
  // It has its starter's CPUs already, or else those that the program has chosen for it.
  if (const slot home = start.work.view.home) follow_node_in_place(node_of_slot(home));
  take_on(start.work);
  if (start.follows_locks) follow_locks();
  return {start.routine, start.argument};
}

void* begin_thread(void* received) {
  const auto [routine, argument] = open(*static_cast<envelope*>(received));
  [[clang::musttail]] return routine(argument);
}

/// The object whose code the thread is to run. libstdc++'s routine only calls a virtual function.
std::optional<elf_object> library_of(const thread_start& start) {
  const auto library = object_at(reinterpret_cast<std::uintptr_t>(start.routine));
  if (!library || library->path().find("/libstdc++.so") == std::string_view::npos) return library;
  return object_at(*static_cast<const std::uintptr_t*>(start.argument));
}

slot node_of_starter(const pthread_t* handle, const void* argument) {
  const slot node = this_thread.current;
  const slot home = own_viewpoint().home;
  const bool is_number = address_of(argument) < mebibyte;
  if (node == ordinary_slot || (!is_number && look_up(argument) == ordinary_slot)) return home;
  // Under a scope, only the handle can show that an object is starting the thread.
  return !is_current_by_scope() || look_up(handle) == node ? node : home;
}

thread_start plan_start(const pthread_t* handle, void* (*routine)(void*), void* argument) {
  thread_start start{routine, argument, {}, false, observer != nullptr ? ++threads_numbered : 0};
  if (!can_place()) return start;
  if (!is_initialising_static()) start.work = errand_for(node_of_starter(handle, argument));
  if (std::exchange(is_started_by_rewritten_code, false)) return start;

  const std::optional<elf_object> library = library_of(start);
  if (!library) return start;
  if (is_openmp_runtime(*library)) {
    watch_regions_of(*library);
  } else if (library->defines("TBB_runtime_interface_version")) {
    start.work = {};
  } else {
    watch_locks_of(*library);
    start.follows_locks = true;
  }
  return start;
}

}  // namespace

unsigned thread_number() noexcept { return own_number; }

int abi2::create_thread(thread_creator* create, pthread_t* handle, const pthread_attr_t* attributes,
                        void* (*routine)(void*), void* argument) noexcept {
  if (!can_place() && observer == nullptr) return create(handle, attributes, routine, argument);
  const thread_start start = plan_start(handle, routine, argument);
  // The C library keeps what it allocates for a thread, to use for later ones.
  const current_slot_override for_the_library(ordinary_slot);
  const bool is_plain =
      start.work.node == ordinary_slot && !start.follows_locks && start.number == 0;
  envelope* const sent = is_plain ? nullptr : take_envelope();
  if (sent == nullptr) return create(handle, attributes, routine, argument);

  sent->start = start;
  const int error = create(handle, attributes, begin_thread, sent);
  if (error != 0) sent->is_taken.store(false, std::memory_order_release);
  return error;
}

}  // namespace numatype::detail

[[gnu::visibility("default")]] void numatype_abi1_start_thread() noexcept {
  numatype::detail::is_started_by_rewritten_code = true;
}
