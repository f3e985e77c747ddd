#pragma once

#include <stdexcept>
#include <string>

namespace bench {

/// The command line asks for something impossible. The program ends with status 2.
struct usage_error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A workload's check of its own answer. The program ends with status 1 if it fails.
inline void expect(bool condition, const char* complaint) {
  if (!condition) throw std::runtime_error(std::string("wrong answer: ") + complaint);
}

}  // namespace bench
