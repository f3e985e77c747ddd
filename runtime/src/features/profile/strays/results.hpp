// Keeps in the record, for each node, the most telling scan that any process has made.
#pragma once

#include "features/profile/strays/search.hpp"

namespace numatype::detail::profiling {

/// For the scanner's helper.
void publish(findings& found) noexcept;

}  // namespace numatype::detail::profiling
