// `kill %1`, timeout and systemd signal every process of a job. The program has then had the signal
// already, and a second often means "abort". Nothing in a signal says to whom else it went, so an
// idle process of the same group is asked.
#pragma once

#include <sys/types.h>

namespace numatype::command {

/// Make it while the signals of interest are blocked.
class group_witness {
 public:
  group_witness() { start(); }
  group_witness(const group_witness&) = delete;
  group_witness& operator=(const group_witness&) = delete;
  ~group_witness() { stop(); }

  /// Waits a moment for it. Each signal is reported once.
  bool has_received(int signal);

 private:
  void start();
  void stop() const;

  pid_t process_ = 0;
};

}  // namespace numatype::command
