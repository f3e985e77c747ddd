#include "threads/node_threads.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <mutex>
#include <numatype/threads.hpp>

#include "base/locks.hpp"
#include "base/runtime_section.hpp"
#include "base/settings.hpp"
#include "machine/affinity.hpp"
#include "machine/machine.hpp"
#include "machine/mappings.hpp"
#include "machine/memory_policy.hpp"
#include "threads/positions.hpp"
#include "threads/thread_exit.hpp"
#include "threads/thread_stack.hpp"

namespace numatype::detail {
namespace {

/// A link in the list of all such threads. Each lives in its own thread's storage.
struct node_thread {
  int k = ordinary;
  pid_t id = 0;
  address_range stack;
  /// The CPUs that it had before. Not a member, or every thread would need a destructor.
  id_list* earlier_cpus = nullptr;
  node_thread* next = nullptr;
  node_thread** link_to_self = nullptr;
};

constinit node_thread* list = nullptr;
constinit thread_local node_thread self;

bool binds_stacks() { return process_topology().nodes.size() > 1 && binding_works(); }

void report_unpinned(const id_list& cpus, int error) {
  if (error == 0) return;
  message cause;
  cause.append("cannot pin a thread to CPUs %s (sched_setaffinity: %s). Has the cpuset changed?",
               format_ids(cpus).c_str(), std::strerror(error));
  static first_time first;
  degrade(first, cause, "The thread is left unpinned.");
}

/// Gives 0, or why the thread could not be pinned.
int settle(const node_thread& thread, int physical, const id_list& cpus) {
  const int error = set_affinity(thread.id, cpus);
  // The C library reuses stacks, so this one may have pages elsewhere. Only a preference, because
  // a stack cannot wait for room.
  if (binds_stacks()) {
    bind_pages(thread.stack, physical, memory_policy::preferred, existing_pages::move);
  }
  return error;
}

void link_self() {
  self.next = std::exchange(list, &self);
  self.link_to_self = &list;
  if (self.next != nullptr) self.next->link_to_self = &self.next;
}

void leave_node() {
  if (self.k == ordinary) return;
  {
    const std::lock_guard lock(locks::node_threads);
    *self.link_to_self = self.next;
    if (self.next != nullptr) self.next->link_to_self = self.link_to_self;
  }
  if (binds_stacks()) unbind_pages(self.stack);
  if (self.earlier_cpus != nullptr) std::destroy_at(self.earlier_cpus);
  std::free(self.earlier_cpus);
  self = {};
  forget_own_position();
}

/// A thread that is born pinned has no CPUs of its own to go back to.
id_list cpus_to_go_back_to(int k) {
  if (self.k != ordinary) return *self.earlier_cpus;
  const id_list present = own_affinity();
  return present == cpus_near(process_topology(), mapped_node(k)) ? start_affinity() : present;
}

}  // namespace

void follow_node_in_place(int k) noexcept {
  const runtime_section section;
  id_list* const earlier =
      std::construct_at(malloc_allocator<id_list>().allocate(1), cpus_to_go_back_to(k));
  leave_node();
  self = {k, gettid(), whole_pages(this_thread_stack()), earlier};
  forget_own_position();
  {
    const std::lock_guard lock(locks::node_threads);
    link_self();
  }
  at_thread_exit(leave_node);
}

void follow_node(int k) noexcept {
  const runtime_section section;
  if (self.k != k) follow_node_in_place(k);
  // Outside the lock, so that threads start side by side; again if a remap came in between.
  for (int settled = -1; settled != mapped_node(k);) {
    settled = mapped_node(k);
    const id_list cpus = cpus_near(process_topology(), settled);
    report_unpinned(cpus, settle(self, settled, cpus));
  }
}

int followed_node() noexcept { return self.k; }

void stop_following_node() noexcept {
  if (self.k == ordinary) return;
  const runtime_section section;
  const id_list cpus = *self.earlier_cpus;
  leave_node();
  report_unpinned(cpus, set_affinity(0, cpus));
}

void pin_to_cpu(spread order, int index) noexcept {
  const runtime_section section;
  leave_node();
  const id_list cpus = process_cpu_order(order);
  if (cpus.empty()) return;
  const id_list chosen{cpus[index % cpus.size()]};
  report_unpinned(chosen, set_affinity(0, chosen));
}

void move_threads_of(int k) noexcept {
  const runtime_section section;
  const id_list cpus = cpus_near(process_topology(), mapped_node(k));
  int error = 0;
  {
    const std::lock_guard lock(locks::node_threads);
    for (const node_thread* thread = list; thread != nullptr; thread = thread->next) {
      if (thread->k == k) error = std::max(error, settle(*thread, mapped_node(k), cpus));
    }
  }
  report_unpinned(cpus, error);
}

void forget_other_node_threads() noexcept {
  for (const node_thread* thread = std::exchange(list, nullptr); thread; thread = thread->next) {
    if (thread != &self && binds_stacks()) unbind_pages(thread->stack);
  }
  if (self.k == ordinary) return;
  self.id = gettid();
  link_self();
}

}  // namespace numatype::detail
