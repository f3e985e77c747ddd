#include "lifecycle/fork.hpp"

#include <pthread.h>

#include <csignal>
#include <memory>

#include "base/links.hpp"
#include "base/locks.hpp"
#include "base/messages.hpp"
#include "base/runtime_section.hpp"
#include "heap/thread_heaps.hpp"
#include "lifecycle/lifecycle.hpp"
#include "machine/map_watchers.hpp"
#include "threads/node_threads.hpp"

// glibc's lock on its list of streams, which is recursive.
extern "C" {
void _IO_list_lock();
void _IO_list_unlock();
void _IO_list_resetlock();
}

namespace numatype::detail {
namespace {

// Under the locks. Not thread-local, of which a library that is loaded late gets very little.
constinit bool holds_streams = false;
constinit sigset_t blocked_before{};

/// A signal handler that has interrupted the runtime would wait for itself. So it forks without the
/// locks, and its child may not allocate, as with any allocator.
bool is_interruption() { return runtime_section::is_open(); }

void before_fork() {
  if (is_interruption()) return;
  // A handler that forks must not run while the locks are held.
  sigset_t all;
  sigset_t blocked;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &blocked);

  // fork takes this next, and its holder may be waiting for a stream whose holder allocates.
  const bool needs_streams = is_placing();
  if (needs_streams) _IO_list_lock();
  locks::node_threads.lock();
  locks::map_watchers.lock();
  lock_all_heaps();
  locks::windows.lock();
  locks::mapping_records.lock();
  locks::editing.lock();
  holds_streams = needs_streams;
  blocked_before = blocked;
}

void after_fork(void (*release_streams)(), void (*tidy_up)()) {
  if (is_interruption()) return;
  const bool had_streams = holds_streams;
  const sigset_t blocked = blocked_before;
  locks::editing.unlock();
  locks::mapping_records.unlock();
  locks::windows.unlock();
  unlock_all_heaps();
  locks::map_watchers.unlock();
  locks::node_threads.unlock();
  if (had_streams) release_streams();
  tidy_up();
  pthread_sigmask(SIG_SETMASK, &blocked, nullptr);
}

void forget_other_threads() {
  const runtime_section section;
  std::construct_at(&locks::remapping);  // A remap takes too long for fork to wait for it.
  std::construct_at(&locks::mappings);   // Its holder may be waiting for the program's allocator.
  forget_other_link_updaters();
  forget_other_threads_heaps();
  forget_other_node_threads();
  forget_other_map_visitors();
}

void after_fork_in_parent() {
  after_fork(_IO_list_unlock, [] {});
}

void after_fork_in_child() { after_fork(_IO_list_resetlock, forget_other_threads); }

}  // namespace

void watch_forks() noexcept {
  static first_time first;
  if (first()) pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}

}  // namespace numatype::detail
