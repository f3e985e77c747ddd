// How the command gives up: with one line and an exit status.
#pragma once

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <stdexcept>
#include <string>

namespace numatype::command {

/// The last three are those of env and nice.
enum exit_status : int {
  bad_arguments = 2,
  cannot_set_up = 125,
  cannot_execute = 126,
  not_found = 127,
};

struct failure : std::runtime_error {
  failure(int status, const std::string& line) : std::runtime_error(line), status(status) {}
  int status;
};

inline failure system_failure(const std::string& what, int error = errno) {
  return {cannot_set_up, what + ": " + std::strerror(error)};
}

inline void say(const std::string& line) { std::fprintf(stderr, "numatype: %s\n", line.c_str()); }

}  // namespace numatype::command
