#include "fault_guard.hpp"

#include <cxxabi.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csetjmp>
#include <ctime>
#include <mutex>
#include <utility>

namespace numatype::detail::auditing {

struct attempt {
  sigjmp_buf escape;
  volatile std::sig_atomic_t ticks;
};

namespace {

/// Ignored by default, and debuggers do not stop for it.
constexpr int tick_signal = SIGURG;
constexpr std::array signals{SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, tick_signal};

constinit thread_local attempt* volatile innermost = nullptr;

// No other lock is taken under this one.
constinit std::mutex handlers_lock;
int guard_count = 0;
std::array<struct sigaction, signals.size()> programs_actions;

struct sigaction& programs_action(int signal) {
  return programs_actions[std::ranges::find(signals, signal) - signals.begin()];
}

void pass_on(int signal, siginfo_t* info, void* context) {
  const struct sigaction& action = programs_action(signal);
  const bool is_from_kernel = info->si_code > 0;
  if (action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN) {
    if ((action.sa_flags & SA_RESETHAND) != 0) std::signal(signal, SIG_DFL);
    if ((action.sa_flags & SA_SIGINFO) != 0) return action.sa_sigaction(signal, info, context);
    return action.sa_handler(signal);
  }
  if (signal == tick_signal || (action.sa_handler == SIG_IGN && !is_from_kernel)) return;
  std::signal(signal, SIG_DFL);
  // A fault happens again by itself, and then the core file shows where.
  if (!is_from_kernel || signal == SIGTRAP) std::raise(signal);
}

void handle(int signal, siginfo_t* info, void* context) {
  attempt* current = innermost;
  if (signal == tick_signal) {
    if (info->si_code != SI_TIMER || info->si_value.sival_ptr != &guard_count)
      return pass_on(signal, info, context);
    if (current == nullptr) return;
    current->ticks = current->ticks + 1;
    if (current->ticks < 2) return;
  } else {
    const bool is_own_doing =
        info->si_code > 0 || (info->si_code == SI_TKILL && info->si_pid == getpid());
    if (current == nullptr || !is_own_doing) return pass_on(signal, info, context);
  }
  siglongjmp(current->escape, 1);
}

void install_handlers() {
  const std::lock_guard lock(handlers_lock);
  if (guard_count++ > 0) return;
  struct sigaction ours{};
  ours.sa_sigaction = handle;
  ours.sa_flags = SA_SIGINFO | SA_NODEFER | SA_ONSTACK | SA_RESTART;
  for (const int signal : signals) {
    // First, since the handler may run before the second call has stored anything.
    sigaction(signal, nullptr, &programs_action(signal));
    sigaction(signal, &ours, nullptr);
  }
}

void restore_handlers() {
  const std::lock_guard lock(handlers_lock);
  if (--guard_count > 0) return;
  for (const int signal : signals) {
    // The program may have set another meanwhile.
    struct sigaction now{};
    sigaction(signal, nullptr, &now);
    if (now.sa_sigaction == handle) sigaction(signal, &programs_action(signal), nullptr);
  }
}

}  // namespace

fault_guard::fault_guard() {
  // A recursion through garbage overflows the stack, and the handler needs one.
  stack_t stack{};
  if (sigaltstack(nullptr, &stack) == 0 && (stack.ss_flags & SS_DISABLE) != 0) {
    signal_stack_.resize(std::size_t{64} << 10);
    stack = {.ss_sp = signal_stack_.data(), .ss_flags = 0, .ss_size = signal_stack_.size()};
    sigaltstack(&stack, nullptr);
  }
  install_handlers();
  sigset_t ours;
  sigemptyset(&ours);
  for (const int signal : signals) sigaddset(&ours, signal);
  pthread_sigmask(SIG_UNBLOCK, &ours, &old_mask_);
}

fault_guard::~fault_guard() {
  if (timer_) syscall(SYS_timer_delete, *timer_);
  pthread_sigmask(SIG_SETMASK, &old_mask_, nullptr);
  restore_handlers();
  const stack_t none{.ss_sp = nullptr, .ss_flags = SS_DISABLE, .ss_size = 0};
  if (!signal_stack_.empty()) sigaltstack(&none, nullptr);
}

// By system calls, since an older glibc keeps its wrappers in librt.
void fault_guard::limit_time() {
  if (std::exchange(is_time_limited_, true)) return;
  sigevent event{};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = tick_signal;
  event.sigev_value.sival_ptr = &guard_count;
  event._sigev_un._tid = static_cast<pid_t>(syscall(SYS_gettid));
  int timer = 0;
  if (syscall(SYS_timer_create, CLOCK_THREAD_CPUTIME_ID, &event, &timer) != 0) return;
  timer_ = timer;
  const itimerspec each_second{.it_interval = {1, 0}, .it_value = {1, 0}};
  syscall(SYS_timer_settime, timer, 0, &each_second, nullptr);
}

bool fault_guard::run(void (*work)(void*), void* context) {
  const pause outer;  // it puts `innermost` back, however this attempt ends
  attempt current;
  current.ticks = 0;
  if (sigsetjmp(current.escape, /*savemask=*/0) != 0) return false;
  try {
    innermost = &current;
    std::atomic_signal_fence(std::memory_order_seq_cst);
    work(context);
    std::atomic_signal_fence(std::memory_order_seq_cst);
    return true;
  } catch (abi::__forced_unwind&) {
    throw;  // the thread is being cancelled
  } catch (...) {
    return false;
  }
}

fault_guard::pause::pause() : paused_(innermost) {
  innermost = nullptr;
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

fault_guard::pause::~pause() {
  std::atomic_signal_fence(std::memory_order_seq_cst);
  if (paused_ != nullptr) paused_->ticks = 0;
  innermost = paused_;
}

}  // namespace numatype::detail::auditing
