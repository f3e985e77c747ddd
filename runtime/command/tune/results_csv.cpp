// No cell holds text of the user's, or a comma, so none needs quoting.

#include "tune/results.hpp"

namespace numatype::command {

std::string as_csv(const results& found) {
  words header{"run", "stage"};
  for (const option& each : all_options) header.push_back(field_name(each));
  header.insert(header.end(), {"seconds", "status", "failure"});

  words lines{join(header, ",")};
  for (const timed_run& run : found.runs) {
    words cells{std::to_string(lines.size()), name_of(run.when)};
    for (const option& each : all_options) {
      const std::string& value = run.options.*each.value;
      cells.push_back(value.empty() ? "default" : value);
    }
    // A spreadsheet would take "--setup ended" for a formula.
    const std::string failure = run.failure.starts_with("--") ? run.failure.substr(2) : run.failure;
    cells.insert(cells.end(), {run.seconds ? with_decimals(*run.seconds, 6) : "",
                               std::to_string(run.status), failure});
    lines.push_back(join(cells, ","));
  }
  return join(lines, "\n") + "\n";
}

}  // namespace numatype::command
