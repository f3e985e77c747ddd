#include "tune/waiting.hpp"

#include <algorithm>
#include <csignal>

#include "tune/reaper.hpp"

namespace numatype::command {
namespace {

using clock = std::chrono::steady_clock;

sigset_t awaited, blocked_before;
int first_signal = 0;
clock::time_point first_signal_time;

bool is_ignored(int signal) {
  struct sigaction action{};
  return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

/// Whether this is a repeat. timeout sends its signal twice at once, which does not count.
bool note_interruption(int signal) {
  if (first_signal != 0) return clock::now() - first_signal_time > std::chrono::milliseconds(100);
  first_signal = signal;
  first_signal_time = clock::now();
  return false;
}

}  // namespace

void hold_signals() {
  sigemptyset(&awaited);
  for (const int signal : {SIGCHLD, SIGINT, SIGTERM, SIGQUIT, SIGPIPE}) sigaddset(&awaited, signal);
  if (!is_ignored(SIGHUP)) sigaddset(&awaited, SIGHUP);  // as under nohup
  sigset_t blocked = awaited;
  sigaddset(&blocked, kill_all);  // a reaper inherits this, so that an early request is not fatal
  sigprocmask(SIG_BLOCK, &blocked, &blocked_before);
}

void release_signals() { sigprocmask(SIG_SETMASK, &blocked_before, nullptr); }

bool wait_until(const std::function<bool()>& condition, time_limit limit, on_signal reaction) {
  using seconds = std::chrono::duration<double>;
  constexpr seconds longest_pause{0.5};
  for (const clock::time_point started = clock::now(); !condition();) {
    const seconds left = limit ? *limit - seconds(clock::now() - started) : longest_pause;
    if (left.count() <= 0 || (first_signal != 0 && reaction == on_signal::give_up)) return false;
    const timespec pause{0, static_cast<long>(std::min(left, longest_pause).count() * 1e9)};
    const int signal = sigtimedwait(&awaited, nullptr, &pause);
    if (signal > 0 && signal != SIGCHLD && note_interruption(signal)) return false;
  }
  return true;
}

int interruption() {
  sigset_t interrupting = awaited;
  sigdelset(&interrupting, SIGCHLD);
  constexpr timespec no_pause{};
  if (const int signal = first_signal == 0 ? sigtimedwait(&interrupting, nullptr, &no_pause) : 0;
      signal > 0)
    note_interruption(signal);
  return first_signal;
}

}  // namespace numatype::command
