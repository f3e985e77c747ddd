// The files that options such as --json name.
#pragma once

#include <optional>
#include <string>

namespace numatype::command {

struct output_file {
  std::string flag;
  std::optional<std::string> path;
};

/// Throws unless both can be written, and they differ. It leaves them as they were, since the
/// run may yet fail.
void check_output_files(const output_file& first, const output_file& second);

void write_file(const std::string& path, const std::string& text);

}  // namespace numatype::command
