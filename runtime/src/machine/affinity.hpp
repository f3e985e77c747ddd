// Which CPUs a thread may run on.
#pragma once

#include <sys/types.h>

#include "machine/id_list.hpp"

namespace numatype::detail {

/// Notes the calling thread's affinity, without malloc. Only the first call counts.
void record_start_affinity() noexcept;

/// The CPUs that were recorded, sorted. Records them if that has not been done.
id_list start_affinity();

id_list own_affinity();

/// Thread 0 is the caller. Gives 0, or an errno value.
int set_affinity(pid_t thread, const id_list& cpus) noexcept;

}  // namespace numatype::detail
