#include "tune/reaper.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

#include "failure.hpp"
#include "process.hpp"

namespace numatype::command {
namespace {

constexpr int tune_has_died = SIGHUP;

/// The file reads "12 (any name) S 11 ...".
pid_t parent_in(const std::filesystem::path& stat) {
  std::string text;
  std::getline(std::ifstream(stat), text, '\0');
  char state = 0;
  pid_t parent = 0;
  std::istringstream(text.substr(text.rfind(')') + 1)) >> state >> parent;
  return parent;
}

/// Only these can be signalled safely: their ids are not reused until we have waited for them.
std::vector<pid_t> own_children() {
  std::vector<pid_t> children;
  for (const auto& entry : std::filesystem::directory_iterator("/proc"))
    if (pid_t id = 0; std::istringstream(entry.path().filename()) >> id &&
                      parent_in(entry.path() / "stat") == getpid())
      children.push_back(id);
  return children;
}

class reaper {
 public:
  reaper(const std::function<void()>& body, pid_t group, reaper_report& report, int signals)
      : report_(report), signals_(signals) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw system_failure("cannot make a pipe");
    output_ = ends[0];
    fcntl(output_, F_SETFL, O_NONBLOCK);
    command_ = start_child([&] {
      if (setpgid(0, group) != 0) setpgid(0, 0);
      discard(STDIN_FILENO);
      discard(STDOUT_FILENO);
      dup2(ends[1], STDERR_FILENO);
      body();
    });
    // Our own writing end stays open, so that poll never reports the pipe's end.
  }

  void run() {
    // A process becomes our child without any signal, so while stopping we look again and again.
    constexpr int milliseconds_between_looks = 20;
    while (reap() && (ending_signal_ == 0 || signal_children())) {
      std::array<pollfd, 2> events{{{signals_, POLLIN, 0}, {output_, POLLIN, 0}}};
      poll(events.data(), events.size(), ending_signal_ == 0 ? -1 : milliseconds_between_looks);
      read_output();
      for (signalfd_siginfo signal{}; read(signals_, &signal, sizeof signal) > 0;)
        obey(static_cast<int>(signal.ssi_signo));
    }
    read_output();
  }

 private:
  /// At most what a pipe can hold, lest a flood keep us from our signals.
  void read_output() {
    auto& ring = report_.output;
    for (const std::size_t limit = report_.output_bytes + (1 << 20);
         report_.output_bytes < limit;) {
      const std::size_t at = report_.output_bytes % ring.size();
      const ssize_t count = read(output_, &ring[at], ring.size() - at);
      if (count <= 0) return;
      report_.output_bytes += count;
    }
  }

  void obey(int signal) {
    if (signal == tune_has_died) alarm(seconds_to_terminate);
    if (signal == kill_all || signal == SIGALRM) ending_signal_ = SIGKILL;
    if ((signal == terminate_all || signal == tune_has_died) && ending_signal_ == 0)
      ending_signal_ = SIGTERM;
  }

  /// False once no child is left.
  bool reap() {
    int status = 0;
    pid_t changed = 0;
    while ((changed = waitpid(-1, &status, WNOHANG | WUNTRACED)) > 0) {
      if (!WIFSTOPPED(status)) signalled_.erase(changed);
      if (changed != command_ || report_.status != reaper_report::running) continue;
      if (!WIFSTOPPED(status))
        report_end(shell_status(status));
      else if (getpgid(command_) == command_ &&
               (WSTOPSIG(status) == SIGTTIN || WSTOPSIG(status) == SIGTTOU))
        report_end(128 + SIGTTIN);  // it would wait for the terminal for ever
    }
    return changed == 0;
  }

  void report_end(int status) {
    report_.seconds = std::chrono::duration<double>(clock::now() - started_).count();
    report_.status = status;
    kill(getppid(), SIGCHLD);
  }

  /// Each gets SIGTERM only once, and may stop its own children in its own way. False if those
  /// that are left cannot be killed.
  bool signal_children() {
    words refused;
    const std::vector<pid_t> children = own_children();
    for (const pid_t child : children) {
      if (!signalled_.insert(child).second && ending_signal_ != SIGKILL) continue;
      if (kill(child, ending_signal_) != 0) refused.push_back(std::to_string(child));
      kill(child, SIGCONT);
    }
    if (ending_signal_ != SIGKILL || refused.empty() || refused.size() < children.size())
      return true;
    say("not permitted to stop process " + join(refused, ", ") + ": do that in --cleanup");
    return false;
  }

  using clock = std::chrono::steady_clock;

  reaper_report& report_;
  int signals_;
  int output_ = -1;
  clock::time_point started_ = clock::now();
  pid_t command_ = 0;
  int ending_signal_ = 0;
  std::set<pid_t> signalled_;
};

}  // namespace

void become_reaper(const std::function<void()>& body, process_group group, reaper_report& report) {
  const pid_t commands_group = group == process_group::shared ? getpgrp() : 0;
  sigset_t awaited;
  sigemptyset(&awaited);
  for (const int signal : {SIGCHLD, SIGALRM, terminate_all, kill_all, tune_has_died})
    sigaddset(&awaited, signal);
  sigset_t blocked = awaited;
  sigaddset(&blocked, SIGTTOU);  // we may write to the terminal from the background
  sigprocmask(SIG_BLOCK, &blocked, nullptr);
  const int signals = signalfd(-1, &awaited, SFD_CLOEXEC | SFD_NONBLOCK);
  if (signals < 0 || setpgid(0, 0) != 0 || prctl(PR_SET_CHILD_SUBREAPER, 1) != 0 ||
      prctl(PR_SET_PDEATHSIG, tune_has_died) != 0)
    throw system_failure("cannot watch over a command");
  reaper(body, commands_group, report, signals).run();
  _exit(0);
}

}  // namespace numatype::command
