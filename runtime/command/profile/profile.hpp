// `numatype profile`.
#pragma once

#include <optional>
#include <string>

#include "text.hpp"

namespace numatype::command {

struct profile_options {
  int nodes = 0;  // 0 for this machine's
  std::optional<std::string> json_file;
  std::optional<std::string> folded_file;
};

/// Returns the program's exit status, or dies of the signal that the program died of.
int profile(const words& command, const profile_options& options);

}  // namespace numatype::command
