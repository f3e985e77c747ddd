// One way to run a workload. Each program is measure.cpp, one variant and one workload.
#pragma once

#include <cstdint>

#include "cost/workload.hpp"

namespace cost {

/// Defined by each variant: makes the linked workload, measures it, and checks where its memory is.
void run_variant(std::uint64_t rounds);

/// Warms `subject` up, runs it for `rounds` rounds, and prints the result as JSON. Callgrind counts
/// only those rounds. Returns the blocks that `subject` owns afterwards, and its own.
addresses measure(workload& subject, std::uint64_t rounds);

}  // namespace cost
