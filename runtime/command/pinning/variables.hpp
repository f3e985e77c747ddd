// What the command tells the library that it preloads for `--affinity`.
#pragma once

namespace numatype::command {

/// Holds the CPUs to hand out, in order, separated by commas.
inline constexpr char cpu_order_variable[] = "NUMATYPE_RUN_CPUS";

/// Names the table that a program's processes share. The first of them writes the name over
/// `no_table`, in place, since a program may have taken the address of its environment already.
inline constexpr char seat_table_variable[] = "NUMATYPE_RUN_SEATS";
inline constexpr char no_table[] = "----------";

}  // namespace numatype::command
