// `kill %1`, timeout and systemd signal every process of a job. The program has then had the signal
// already, and a second often means "abort". Nothing in a signal says to whom else it went, so an
// idle process of the same group is asked.
#pragma once

#include <sys/types.h>

#include <csignal>
#include <vector>

namespace numatype::command {

/// Make it while the signals of interest are blocked.
class group_witness {
 public:
  group_witness() { start(); }
  group_witness(const group_witness&) = delete;
  group_witness& operator=(const group_witness&) = delete;
  ~group_witness() { stop(); }

  /// Forwards a signal that this process has had to those of the programs that have not.
  void pass_on(const siginfo_t& signal, const std::vector<pid_t>& programs);

 private:
  /// Waits a moment for it. Each signal is reported once.
  bool has_received(int signal);
  void start();
  void stop() const;

  pid_t process_ = 0;
};

}  // namespace numatype::command
