#include "machine/affinity.hpp"

#include <sched.h>

#include <cerrno>

namespace numatype::detail {
namespace {

/// One cpu_set_t is too small for the largest machines.
using cpu_mask = cpu_set_t[cpu_id_limit / CPU_SETSIZE];

constinit cpu_mask recorded_mask{};
constinit bool is_recorded = false;

id_list cpus_in(const cpu_mask& mask) {
  id_list cpus;
  const int count = CPU_COUNT_S(sizeof mask, mask);
  for (int cpu = 0; std::ssize(cpus) < count; ++cpu) {
    if (CPU_ISSET_S(cpu, sizeof mask, mask)) cpus.push_back(cpu);
  }
  return cpus;
}

}  // namespace

void record_start_affinity() noexcept {
  if (!is_recorded) is_recorded = sched_getaffinity(0, sizeof recorded_mask, recorded_mask) == 0;
}

id_list start_affinity() {
  record_start_affinity();
  return cpus_in(recorded_mask);
}

id_list own_affinity() {
  cpu_mask mask{};
  return sched_getaffinity(0, sizeof mask, mask) == 0 ? cpus_in(mask) : start_affinity();
}

int set_affinity(pid_t thread, const id_list& cpus) noexcept {
  cpu_mask mask{};
  for (const int cpu : cpus) CPU_SET_S(cpu, sizeof mask, mask);
  return sched_setaffinity(thread, sizeof mask, mask) == 0 ? 0 : errno;
}

}  // namespace numatype::detail
