// A worker's loop locks its queue, takes a job, and calls it. The job locks its object, and may
// unlock it for the length of the work. So a placed mutex gives the thread its node until an
// ordinary one is locked from no deeper in the stack: by the loop, or by the next job. Ordinary
// mutexes that the job itself takes, such as a logger's, are deeper, and change nothing.
#include "owner/threads/followed_locks.hpp"

#include <pthread.h>

#include <algorithm>
#include <array>
#include <atomic>

#include "lifecycle/diversions/loaded_objects.hpp"
#include "lifecycle/diversions/redirect.hpp"
#include "lifecycle/lifecycle.hpp"
#include "owner/threads/scopes.hpp"
#include "owner/threads/viewpoint.hpp"

namespace numatype::detail {
namespace {

struct follower {
  bool is_following;
  /// Until it is started for an object, or locks an ordinary queue, it may be no worker at all.
  bool is_worker;
  slot node;
  /// The shallowest frame that has locked a placed mutex for this job; stacks grow down.
  std::uintptr_t job_frame;
};

constinit thread_local follower self{};

/// By index, the initial objects that are to be watched once placing begins.
constinit std::array<std::atomic<bool>, 512> awaited{};

constinit original<int(pthread_mutex_t*)> real_lock;

[[gnu::noinline]] void note_lock(const void* mutex, std::uintptr_t frame) {
  // Otherwise a guard or a scope in a callback has the say.
  if (this_thread.current != self.node || is_current_by_scope()) return;
  const slot answer = look_up(mutex);
  const slot home = own_viewpoint().home;
  if (answer == defers) return;
  if (answer != ordinary_slot && (answer != home || window_of(mutex) == home)) {
    if (!self.is_worker) return;
    self.node = answer;
    self.job_frame = std::max(self.job_frame, frame);
  } else if (frame >= self.job_frame) {
    self = {.is_following = true, .is_worker = true, .node = home, .job_frame = 0};
  }
  this_thread.current = self.node;
}

int lock(pthread_mutex_t* mutex) {
  if (self.is_following) note_lock(mutex, address_of(__builtin_frame_address(0)));
  return real_lock(mutex);
}

void watch_now(const elf_object& library) {
  redirect_calls_from(library, {"pthread_mutex_lock", lock, real_lock});
}

const placing_hook watch_awaited([] {
  for (std::size_t index = 0; index < std::min(initial_objects().size(), awaited.size()); ++index) {
    if (awaited[index]) watch_now(initial_objects()[index]);
  }
});

}  // namespace

void watch_locks_of(const elf_object& library) noexcept {
  const elf_object* initial = initial_object_at(library.some_address());
  const std::size_t index = initial ? initial - initial_objects().data() : awaited.size();
  // One that was opened later could be gone by the time that placing begins.
  if (index >= awaited.size()) return watch_now(library);
  if (!awaited[index].exchange(true) && placing) watch_now(library);
}

void follow_locks() noexcept {
  const slot node = this_thread.current;
  self = {.is_following = true, .is_worker = node != ordinary_slot, .node = node, .job_frame = 0};
}

void stop_following_locks() noexcept { self = {}; }

}  // namespace numatype::detail
