// `numatype tune`.
#pragma once

#include "tune/candidates.hpp"
#include "tune/trial.hpp"

namespace numatype::command {

struct tune_options {
  option_values values;  // an option that has values here takes only those
  int rounds = 7;
  procedure steps;
  std::optional<std::string> json_file;
  std::optional<std::string> csv_file;
};

/// Prints the ranking. Gives the status of the first run with no options that failed, or 0.
int tune(const words& command, const tune_options& asked);

}  // namespace numatype::command
