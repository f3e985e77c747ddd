#include "signals.hpp"

#include <sys/prctl.h>
#include <unistd.h>

#include <initializer_list>

namespace numatype::command {

sigset_t awaited_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal :
       {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM, SIGWINCH, SIGCONT})
    sigaddset(&signals, signal);
  for (int signal = SIGRTMIN; signal <= SIGRTMAX; ++signal) sigaddset(&signals, signal);
  return signals;
}

void forward(const siginfo_t& signal, pid_t program) {
  // The terminal has sent these to the program already, and a second Ctrl-C often means "abort".
  const int number = signal.si_signo;
  if (signal.si_code == SI_KERNEL && (number == SIGINT || number == SIGQUIT || number == SIGWINCH))
    return;
  kill(program, number);
}

void die_of(int number) {
  prctl(PR_SET_DUMPABLE, 0UL, 0UL, 0UL, 0UL);
  std::signal(number, SIG_DFL);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, number);
  std::raise(number);
  sigprocmask(SIG_UNBLOCK, &only, nullptr);
  _exit(128 + number);
}

}  // namespace numatype::command
