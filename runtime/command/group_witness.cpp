#include "group_witness.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <string>

#include "process.hpp"
#include "signals.hpp"

namespace numatype::command {
namespace {

bool is_pending(pid_t process, int signal) {
  std::ifstream status("/proc/" + std::to_string(process) + "/status");
  std::string word;
  while (status >> word && word != "ShdPnd:") {
  }
  unsigned long long pending = 0;
  return status >> std::hex >> pending && (pending >> (signal - 1) & 1) != 0;
}

}  // namespace

void group_witness::supervise(std::vector<pid_t> programs, const sigset_t& signals,
                              const std::function<void(pid_t, int)>& on_end) {
  const auto reap = [&](pid_t program) {
    int wait_status = 0;
    if (waitpid(program, &wait_status, WNOHANG) != program) return false;
    on_end(program, wait_status);
    return true;
  };
  while (!programs.empty()) {
    siginfo_t signal{};
    if (sigwaitinfo(&signals, &signal) < 0) continue;
    if (signal.si_signo == SIGCHLD)
      std::erase_if(programs, reap);
    else
      pass_on(signal, programs);
  }
}

void group_witness::pass_on(const siginfo_t& signal, const std::vector<pid_t>& programs) {
  const bool reached_group = has_received(signal.si_signo);
  for (const pid_t program : programs)
    if (!reached_group || getpgid(program) != getpgrp()) forward(signal, program);
}

bool group_witness::has_received(int signal) {
  constexpr int milliseconds_to_wait = 30;
  for (int waited = 0; waited < milliseconds_to_wait; ++waited) {
    if (is_pending(process_, signal)) {
      stop();
      start();
      return true;
    }
    usleep(1000);
  }
  return false;
}

void group_witness::start() {
  process_ = start_child([] {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) discard(descriptor);
    // Under our own name, `pkill numatype` would seem to have reached the program.
    execute(find_program("sleep"), {"sleep", "2147483647"});
  });
}

void group_witness::stop() const {
  kill(process_, SIGKILL);
  wait_for(process_);
}

}  // namespace numatype::command
