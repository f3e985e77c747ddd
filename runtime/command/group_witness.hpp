// `kill %1`, timeout and systemd signal every process of a job. The program has then had the signal
// already, and a second often means "abort". Nothing in a signal says to whom else it went, so an
// idle process of the same group is asked.
#pragma once

#include <sys/types.h>

#include <csignal>
#include <functional>
#include <vector>

namespace numatype::command {

/// Make it while the signals of interest are blocked.
class group_witness {
 public:
  group_witness() { start(); }
  group_witness(const group_witness&) = delete;
  group_witness& operator=(const group_witness&) = delete;
  ~group_witness() { stop(); }

  /// Waits until all the programs have ended, and forwards each signal to those that have not had
  /// it. `on_end` gets each one's id and wait status.
  void supervise(std::vector<pid_t> programs, const sigset_t& signals,
                 const std::function<void(pid_t, int)>& on_end);

 private:
  void pass_on(const siginfo_t& signal, const std::vector<pid_t>& programs);

  /// Waits a moment for it. Each signal is reported once.
  bool has_received(int signal);
  void start();
  void stop() const;

  pid_t process_ = 0;
};

}  // namespace numatype::command
