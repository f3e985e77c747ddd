// What the command tells the library that it preloads for `--affinity`.
#pragma once

namespace numatype::command {

/// Holds the CPUs to hand out, in order, separated by commas.
inline constexpr char pinning_variable[] = "NUMATYPE_RUN_CPUS";

}  // namespace numatype::command
