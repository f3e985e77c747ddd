// Which thread sits on which CPU, for all the processes of one `numatype run`.
//
// Any of them may be stopped or killed at any point, so the table has no lock, and nobody has to
// say that a process has ended: whoever next takes a seat clears those of the dead.
#pragma once

#include <sys/types.h>

#include <atomic>
#include <cstdint>

#include "cpu_mask.hpp"

namespace numatype::pinning {

/// One word, so that it changes at once. A process of 0 marks a free entry.
struct alignas(8) occupant {
  std::uint64_t process : 24;
  std::uint64_t thread : 24;  // 0 until it has started
  std::uint64_t cpu : 16;

  bool operator==(const occupant&) const = default;
};

struct seat {
  std::atomic<occupant>* entry = nullptr;
  occupant holder{};

  /// Another thread, or process, may have made its holder leave.
  [[nodiscard]] bool is_held() const { return entry != nullptr && entry->load() == holder; }
};

/// Finds the table, or starts one. False if the environment asks for no pinning.
bool open_seats();

/// Whether this process started the table, perhaps as another program.
bool is_first_process();

/// How many forked children, of any of the processes, have yet to take their seats.
std::atomic<int>& children_on_their_way();

/// For a thread of this process: the first of the least used CPUs in `allowed`, if there is one.
seat take_seat(const cpu_mask& allowed);

/// Puts the calling thread's id on a seat that was taken for it.
void sign(seat& taken);

void leave(const seat& taken);

/// The seat of a thread of any process, if it has one.
seat seat_of(pid_t thread);

}  // namespace numatype::pinning
