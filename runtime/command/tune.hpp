// `numatype tune`.
#pragma once

#include "candidates.hpp"

namespace numatype::command {

/// Prints the ranking. An option that has values in `chosen` takes only those.
void tune(const words& command, const option_values& chosen, int rounds);

}  // namespace numatype::command
