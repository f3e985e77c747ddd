// Names code addresses, by way of llvm-symbolizer.
#pragma once

#include <map>
#include <set>

#include "profile/stack.hpp"

namespace numatype::command {

/// Each address gives at least one frame, though that may have no name.
std::map<code_address, stack> symbolise(const std::set<code_address>& addresses);

}  // namespace numatype::command
