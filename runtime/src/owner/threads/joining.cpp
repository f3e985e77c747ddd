#include "owner/threads/joining.hpp"

#include <numatype/threads.hpp>

#include "lifecycle/lifecycle.hpp"
#include "owner/threads/followed_locks.hpp"
#include "owner/threads/scopes.hpp"
#include "owner/threads/viewpoint.hpp"
#include "threads/node_threads.hpp"

namespace numatype::detail {
namespace {

constinit thread_local bool has_joined = false;

void move_home(slot home) {
  viewpoint view = own_viewpoint();
  view.home = home;
  set_viewpoint(view);
}

}  // namespace

bool has_joined_itself() noexcept { return has_joined; }

void join_node(int k) noexcept {
  has_joined = k != ordinary;
  if (k == ordinary && own_viewpoint().home == ordinary_slot && can_place()) return;
  if (k == ordinary) {
    stop_following_node();
  } else {
    follow_node(k);
  }
  const slot home = slot_to_place_on(k);
  move_home(home);
  stop_following_locks();
  if (!is_current_by_scope()) this_thread.current = home;
}

void pin_to_node(int k) noexcept {
  // It has joined its starter's node, but was asked to run on another.
  if (const slot home = own_viewpoint().home; home != slot_of(k)) {
    if (this_thread.current == home) this_thread.current = ordinary_slot;
    move_home(ordinary_slot);
  }
  follow_node(k);
}

}  // namespace numatype::detail
