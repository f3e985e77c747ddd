// A process that runs one command for tune, and outlives all that the command starts.
//
// It is their subreaper, so even a daemon that leaves its session stays its descendant. It has a
// process group of its own, so it can still clean up when tune's whole group is killed.
#pragma once

#include <array>
#include <atomic>
#include <csignal>
#include <functional>

namespace numatype::command {

/// In memory that a reaper shares with tune, which gets SIGCHLD when `status` is set.
struct reaper_report {
  static constexpr int running = -1;

  std::atomic<int> status = running;  // of the command itself, as a shell gives it
  double seconds = 0;                 // written before the status

  /// A ring of the latest output, to be read once the reaper has ended.
  std::array<char, 16 << 10> output;
  std::size_t output_bytes = 0;
};

/// What tune can ask of a reaper.
inline constexpr int terminate_all = SIGTERM, kill_all = SIGUSR1;

/// How long a command's processes get between SIGTERM and SIGKILL.
inline constexpr unsigned seconds_to_terminate = 2;

/// In tune's own process group a command can use the terminal, and gets its Ctrl-C and Ctrl-Z.
enum class process_group { shared, separate };

/// Starts a child that runs `body` with no input, and with its standard output discarded. Ends when
/// no descendant is left.
[[noreturn]] void become_reaper(const std::function<void()>& body, process_group group,
                                reaper_report& report);

}  // namespace numatype::command
