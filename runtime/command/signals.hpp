// What the command does with signals while it waits for a program of the user's.
#pragma once

#include <sys/types.h>

#include <csignal>

namespace numatype::command {

/// SIGCHLD, and those that are meant for the program.
sigset_t awaited_signals();

void forward(const siginfo_t& signal, pid_t program);

/// Ends this process as the signal would, though with no core dump.
[[noreturn]] void die_of(int number);

}  // namespace numatype::command
