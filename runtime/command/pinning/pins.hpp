// The library that `numatype run --affinity` preloads pins each new thread and process to one CPU.
//
// A pin is ours, and the program never sees it. Its *own CPUs* are those that a thread would have
// without us: they are what it is told when it asks, and what it passes on through exec. So a new
// program can take the kernel's mask at its word, whether taskset narrowed it or not, and one that
// does not load this library is not left on one CPU. A thread that chooses its CPUs loses its pin.
//
// A process without threads has no pin if it is the first, or once it has started another. Shells,
// make and a server's listener mostly wait, and their seats would push busy processes together.
//
// This runs inside any program, so it needs nothing but the C library.
#pragma once

#include "seats.hpp"

namespace numatype::pinning {

/// False if a thread that the caller starts is to inherit its CPUs, as it would without us.
bool pins_new_threads();

/// Before starting a thread. Either that calls `sit_down`, or the caller `cancel`.
seat reserve_seat();
void sit_down(seat reserved);
void cancel(const seat& reserved);

/// Before asking about another thread or process, or moving it: it may be on its way to its seat.
void await_newcomers();

/// Corrects what the kernel has said of a thread's CPUs. Thread 0 is the caller.
void hide_pin(pid_t thread, cpu_set_t* mask, std::size_t bytes);

/// The program has chosen this thread's CPUs.
void forget_pin(pid_t thread);

/// For starting a program: gives the calling thread its own CPUs, at least while this lives.
class lifted_pin {
 public:
  lifted_pin();
  lifted_pin(const lifted_pin&) = delete;
  lifted_pin& operator=(const lifted_pin&) = delete;
  ~lifted_pin();

 private:
  bool was_pinned_;
};

}  // namespace numatype::pinning
