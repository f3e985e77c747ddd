// The last scan. Where a signal that stops servers has its default action, a handler stands in for
// that, and the program's calls are redirected so that it never sees the handler.
#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "features/profile/profile.hpp"
#include "features/profile/strays/scanner.hpp"
#include "lifecycle/diversions/redirect.hpp"

namespace numatype::detail::profiling {
namespace {

constexpr std::array stop_signals{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

using signal_action = struct sigaction;

constinit int (*real_sigaction)(int, const signal_action*, signal_action*) = nullptr;
constinit sighandler_t (*real_signal)(int, sighandler_t) = nullptr;
constinit void (*real_exit)(int) = nullptr;
constinit void (*real_c_exit)(int) = nullptr;

/// The child of a `vfork` has its parent's memory, which is not about to end.
constinit pid_t own_process = 0;

[[gnu::destructor]] void scan_last() {
  if (shared != nullptr && getpid() == own_process) scan({});
}

void scan_and_stop(int number) {
  scan_last();
  real_signal(number, SIG_DFL);
  raise(number);
}

sighandler_t to_install(int number, sighandler_t asked) {
  const bool stops = std::ranges::find(stop_signals, number) != stop_signals.end();
  return stops && asked == SIG_DFL ? scan_and_stop : asked;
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

template <auto& Real>
void watched_exit(int status) {
  scan_last();
  Real(status);
}

void after_fork() {
  own_process = getpid();
  forget_scan_of_parent();
  ++shared->processes;
}

}  // namespace

void watch_endings() noexcept {
  own_process = getpid();
  pthread_atfork(nullptr, nullptr, after_fork);
  redirect({{{"sigaction", watched_sigaction, real_sigaction},
             {"signal", watched_signal, real_signal},
             {"_exit", watched_exit<real_exit>, real_exit},
             {"_Exit", watched_exit<real_c_exit>, real_c_exit}}});
  for (const int number : stop_signals) {
    signal_action present{};
    if (real_sigaction(number, nullptr, &present) == 0)
      watched_sigaction(number, &present, nullptr);
  }
}

}  // namespace numatype::detail::profiling
