// A stack as people read it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace numatype::command {

struct code_address {
  std::string module;
  std::uint64_t offset;
  bool is_variable = false;

  auto operator<=>(const code_address&) const = default;
};

/// An inlined function has a frame of its own.
struct frame {
  std::string function;  // empty if it is stripped
  std::string file;      // empty without debug information
  int line = 0;
  code_address address;
};

/// The innermost frame is first.
using stack = std::vector<frame>;

/// Without the frames of malloc at one end, and those that start a thread at the other.
stack trimmed(stack frames);

/// Whether it is a function of the C or C++ library, or of numatype.
bool is_library_frame(const frame& one);

/// Without those, unless there are no others.
stack users_frames(const stack& frames);

/// With the function, and the file and line; or for want of those, the module and offset.
std::string describe(const frame& one);

/// The same, without parameters, template arguments and folders.
std::string describe_briefly(const frame& one);

}  // namespace numatype::command
