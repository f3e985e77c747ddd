// The last scan. Where a signal that stops servers has its default action, a handler stands in for
// that, and the program's calls are redirected so that it never sees the handler.
#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>

#include "features/profile/profile.hpp"
#include "features/profile/strays/levels.hpp"
#include "features/profile/strays/scanner.hpp"
#include "lifecycle/diversions/redirect.hpp"

namespace numatype::detail::profiling {
namespace {

constexpr std::array stop_signals{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGABRT};

using signal_action = struct sigaction;
using words = char* const*;

constinit original<int(int, const signal_action*, signal_action*)> real_sigaction;
constinit original<sighandler_t(int, sighandler_t)> real_signal;
constinit original<void(int)> real_exit;
constinit original<void(int)> real_c_exit;
constinit original<int(int)> real_raise;
constinit original<int(pid_t, int)> real_kill;
constinit original<int(const char*, words)> real_execv;
constinit original<int(const char*, words)> real_execvp;
constinit original<int(const char*, words, words)> real_execve;

/// The child of a `vfork` has its parent's memory, which is not about to end.
constinit pid_t own_process = 0;

[[gnu::destructor]] void scan_last() {
  if (shared != nullptr && getpid() == own_process) scan_at_end();
}

void scan_and_stop(int number) {
  scan_last();
  real_signal(number, SIG_DFL);
  real_raise(number);
}

bool stops(int number) { return std::ranges::find(stop_signals, number) != stop_signals.end(); }

sighandler_t to_install(int number, sighandler_t asked) {
  return stops(number) && asked == SIG_DFL ? scan_and_stop : asked;
}

sighandler_t to_show(sighandler_t installed) {
  return installed == scan_and_stop ? SIG_DFL : installed;
}

int watched_sigaction(int number, const signal_action* asked, signal_action* before) {
  signal_action action = asked != nullptr ? *asked : signal_action{};
  action.sa_handler = to_install(number, action.sa_handler);
  const int result = real_sigaction(number, asked != nullptr ? &action : nullptr, before);
  if (result == 0 && before != nullptr) before->sa_handler = to_show(before->sa_handler);
  return result;
}

sighandler_t watched_signal(int number, sighandler_t asked) {
  return to_show(real_signal(number, to_install(number, asked)));
}

void stand_in_for_default(int number) {
  signal_action present{};
  if (stops(number) && real_sigaction(number, nullptr, &present) == 0 &&
      present.sa_handler == SIG_DFL)
    watched_sigaction(number, &present, nullptr);
}

/// SA_RESETHAND brings the default action back, and the handler then sends its signal again.
int watched_raise(int number) {
  stand_in_for_default(number);
  return real_raise(number);
}

int watched_kill(pid_t process, int number) {
  if (process == own_process) stand_in_for_default(number);
  return real_kill(process, number);
}

template <auto& Real, class... Arguments>
auto after_last_scan(Arguments... arguments) -> decltype(Real(arguments...)) {
  scan_last();
  return Real(arguments...);
}

void after_fork() {
  own_process = getpid();
  forget_scan_of_parent();
  note_fork();
  ++shared->processes;
}

}  // namespace

void watch_endings() noexcept {
  own_process = getpid();
  std::at_quick_exit(scan_last);
  pthread_atfork(nullptr, nullptr, after_fork);
  redirect({{{"sigaction", watched_sigaction, real_sigaction},
             {"signal", watched_signal, real_signal},
             {"raise", watched_raise, real_raise},
             {"kill", watched_kill, real_kill},
             {"_exit", after_last_scan<real_exit, int>, real_exit},
             {"_Exit", after_last_scan<real_c_exit, int>, real_c_exit},
             {"execv", after_last_scan<real_execv, const char*, words>, real_execv},
             {"execvp", after_last_scan<real_execvp, const char*, words>, real_execvp},
             {"execve", after_last_scan<real_execve, const char*, words, words>, real_execve}}});
  for (const int number : stop_signals) stand_in_for_default(number);
}

}  // namespace numatype::detail::profiling
