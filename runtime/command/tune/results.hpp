// The files that tune saves. Users keep them: docs/tuning.md fixes their fields.
#pragma once

#include <algorithm>

#include "tune/ranking.hpp"

namespace numatype::command {

struct results {
  words command;
  std::string client;
  std::vector<timed_run> runs;
  bool was_interrupted = false;
};

/// "huge_pages", for --huge-pages.
inline std::string field_name(const option& named) {
  std::string name = named.flag + 2;
  std::ranges::replace(name, '-', '_');
  return name;
}

std::string as_json(const results& found);
std::string as_csv(const results& found);

}  // namespace numatype::command
