// Which combinations of options `numatype tune` tries.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "machine.hpp"
#include "options.hpp"

namespace numatype::command {

/// Values by flag. The value "default" stands for leaving the option out.
using option_values = std::map<std::string, words>;

/// The values that can make a difference on this machine, given the allocators that it has.
option_values values_worth_trying(const machine& host, const words& allocators);

/// The command as it is, followed by each other combination that makes sense.
std::vector<run_options> combine(const option_values& values);

}  // namespace numatype::command
