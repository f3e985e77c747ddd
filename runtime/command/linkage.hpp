// Whether a command will run a program that is linked with numatype.
#pragma once

#include "text.hpp"

namespace numatype::command {

/// False only if the program is not, and nothing suggests that it starts one that is.
bool may_use_numatype(const words& command);

}  // namespace numatype::command
