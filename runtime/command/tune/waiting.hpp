// How tune waits. The signals that would end it are blocked and counted, so that it can first stop
// what it started, and save its timings.
#pragma once

#include <chrono>
#include <functional>
#include <optional>

namespace numatype::command {

/// Nothing stands for no limit.
using time_limit = std::optional<std::chrono::duration<double>>;

/// Before the first child starts.
void hold_signals();

/// For a child that is about to become a command.
void release_signals();

/// What Ctrl-C, or a signal like it, does to a wait.
enum class on_signal {
  give_up,  // even if it came earlier
  finish,   // as for stopping a server; only a repeated signal ends this wait
};

/// False if the time ran out, or a signal ended the wait. The condition is tested after each
/// SIGCHLD.
bool wait_until(const std::function<bool()>& condition, time_limit limit, on_signal reaction);

/// The first such signal, or 0.
int interruption();

}  // namespace numatype::command
