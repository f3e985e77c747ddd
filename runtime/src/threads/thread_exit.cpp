#include "threads/thread_exit.hpp"

#include <pthread.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/messages.hpp"
#include "base/runtime_section.hpp"

namespace numatype::detail {
namespace {

/// One each for heaps, tracked ranges, pinning and the profiler.
using action_list = std::array<void (*)(), 4>;

pthread_key_t exit_key;
constinit thread_local action_list actions{};
constinit thread_local int rounds = 0;

void run_actions(void* /*value*/) {
  this_thread.current = ordinary_slot;
  const runtime_section section;
  // The program's destructors follow ours. They may add actions, for the next round.
  if (++rounds == 1) pthread_setspecific(exit_key, &actions);
  for (const auto action : std::exchange(actions, {})) {
    if (action != nullptr) action();
  }
}

}  // namespace

void prepare_thread_exit() noexcept {
  static first_time first;
  if (first() && pthread_key_create(&exit_key, run_actions) != 0) stop("no pthread key is left");
}

void at_thread_exit(void (*action)()) noexcept {
  const auto is_free = [action](auto entry) { return entry == nullptr || entry == action; };
  actions.at(std::find_if(actions.begin(), actions.end(), is_free) - actions.begin()) = action;
  pthread_setspecific(exit_key, &actions);
}

bool thread_is_exiting() noexcept { return rounds > 1; }

}  // namespace numatype::detail
