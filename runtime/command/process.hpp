// Finding, starting and waiting for programs.
#pragma once

#include <sys/types.h>

#include <functional>
#include <string>

#include "text.hpp"

namespace numatype::command {

/// The file that a command names, looked up in PATH if it has no slash.
std::string find_program(const std::string& name);

/// Why LD_PRELOAD has no effect on a program. Empty if nothing says so.
std::string why_preloading_fails(const std::string& program);

/// Unlike execvp, never hands a file to a shell.
[[noreturn]] void execute(const std::string& program, const words& arguments);

/// Runs `body`, which should end in `execute`, in a child that is terminated if this process dies.
pid_t start_child(const std::function<void()>& body);

/// An exit status as a shell gives it: 128 + N for signal N.
int shell_status(int wait_status);

int wait_for(pid_t child);

/// Connects a file descriptor to /dev/null.
void discard(int descriptor);

/// Holds what a child writes.
class captured_output {
 public:
  captured_output();
  captured_output(const captured_output&) = delete;
  captured_output& operator=(const captured_output&) = delete;
  ~captured_output();

  /// For the child to call.
  void capture(int descriptor) const;

  /// The end of it, up to that many bytes.
  [[nodiscard]] std::string text(off_t most = 64 << 10) const;

 private:
  int file_;
};

}  // namespace numatype::command
