#include "threads/positions.hpp"

#include <sched.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>

#include "machine/machine.hpp"
#include "machine/nearness.hpp"
#include "threads/node_threads.hpp"

// Where the C library has put each thread's rseq area, since glibc 2.35.
extern "C" {
[[gnu::weak]] extern const std::ptrdiff_t __rseq_offset;
[[gnu::weak]] extern const unsigned __rseq_size;
}

namespace numatype::detail {
namespace {

/// An rseq area that is not registered has the CPU -1 or -2. Linux has none beyond the limit.
constexpr int negative_cpus = 2;
using row = std::array<unsigned char, negative_cpus + cpu_id_limit>;

/// The last is for threads that follow no node.
constinit std::array<row, logical_node_limit + 1> rows{};

constinit const int no_cpu = -1;
constinit const std::array<unsigned char, negative_cpus> no_answers{};
constexpr unsigned not_arrived = ~0U;

/// Odd while threads are in transit.
constinit std::atomic<unsigned> epoch = 0;

constinit unsigned (*modelled_answer)() noexcept = nullptr;

std::atomic_ref<unsigned char> entry_of(row& answers, int cpu) {
  return std::atomic_ref(answers[negative_cpus + cpu]);
}

const volatile int* own_cpu_field() {
  if (&__rseq_size == nullptr || __rseq_size == 0) return &no_cpu;
  constexpr std::ptrdiff_t cpu_id_offset = 4;
  return reinterpret_cast<const volatile int*>(static_cast<char*>(__builtin_thread_pointer()) +
                                               __rseq_offset + cpu_id_offset);
}

int answer_on(int cpu, int followed, bool is_in_transit) {
  const topology& machine = process_topology();
  const topology::node* here = find_node_of_cpu(machine, cpu);
  // The threads of a machine that is made up run on any real CPU.
  if (followed != ordinary && (is_in_transit || machine.is_made_up || here == nullptr ||
                               runs_threads_of(machine, *here, mapped_node(followed)))) {
    return followed;
  }
  return here != nullptr ? logical_node_near(here->id) : 0;
}

int look_up(row& answers, int followed) {
  for (;;) {
    const unsigned before = epoch;
    const int cpu = std::clamp(sched_getcpu(), 0, cpu_id_limit - 1);
    const std::atomic_ref entry = entry_of(answers, cpu);
    if (const int known = entry.load(std::memory_order_relaxed)) return known - 1;
    const bool is_in_transit = before % 2 != 0;
    const int k = answer_on(cpu, followed, is_in_transit);
    if (is_in_transit) return k;
    if (epoch != before) continue;
    entry = k + 1;
    if (epoch != before) entry = 0;
    return k;
  }
}

unsigned count_arrival(int k) {
  static constinit std::array<std::atomic<unsigned>, logical_node_limit> arrivals{};
  return arrivals[mapped_node(k) % arrivals.size()].fetch_add(1, std::memory_order_relaxed);
}

}  // namespace

constinit __thread thread_position own_position{&no_cpu, no_answers.end(), not_arrived};

int find_this_node() noexcept {
  const int followed = followed_node();
  if (modelled_answer != nullptr) {
    return followed != ordinary ? followed : static_cast<int>(modelled_answer());
  }
  row& answers = followed != ordinary ? rows[followed] : rows.back();
  const int k = look_up(answers, followed);
  if (own_position.arrival == not_arrived) own_position.arrival = count_arrival(k);
  // A signal handler must not find a real CPU beside `no_answers`.
  own_position.node_by_cpu = &answers[negative_cpus];
  std::atomic_signal_fence(std::memory_order_seq_cst);
  own_position.cpu = own_cpu_field();
  return k;
}

void forget_own_position() noexcept {
  own_position.cpu = &no_cpu;
  own_position.arrival = not_arrived;
}

threads_in_transit::threads_in_transit() noexcept {
  epoch |= 1;  // It is odd already in a child that was forked during a remap.
  for (row& answers : rows) {
    for (int cpu = 0; cpu < cpu_id_limit; ++cpu) {
      if (entry_of(answers, cpu) != 0) entry_of(answers, cpu) = 0;
    }
  }
}

threads_in_transit::~threads_in_transit() { ++epoch; }

void model_positions(unsigned (*answer)() noexcept) noexcept { modelled_answer = answer; }

}  // namespace numatype::detail
