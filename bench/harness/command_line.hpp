#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "harness/settings.hpp"

namespace CLI {
class App;
}

namespace bench {

/// A workload's flags. This keeps CLI11, which is slow to compile, out of the workloads.
class command_line {
 public:
  /// Starts with the flags that every workload has.
  command_line(std::string name, const std::string& description);
  command_line(const command_line&) = delete;
  command_line& operator=(const command_line&) = delete;
  ~command_line();

  /// A whole number of at least 1.
  void add_count(const std::string& flags, std::uint64_t& value, const std::string& help);
  void add_text(const std::string& flags, std::string& value, const std::string& help);
  void add_choice(const std::string& flags, std::string& value,
                  const std::vector<std::string>& choices, const std::string& help);
  void add_duration_alias(const std::string& flag);

  /// Throws usage_error. After --help it ends the program.
  settings parse(int argc, char** argv);

  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  std::string name_;
  settings settings_;
  std::unique_ptr<CLI::App> app_;
};

}  // namespace bench
