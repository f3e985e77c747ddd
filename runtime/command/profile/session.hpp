// Runs a program with a record for its processes to fill.
#pragma once

#include "base/profile_record.hpp"
#include "text.hpp"

namespace numatype::command {

class session {
 public:
  explicit session(int nodes_asked_for);
  session(const session&) = delete;
  session& operator=(const session&) = delete;
  ~session();

  /// Returns the program's status, as `wait` gives it, when every profiled process has ended.
  [[nodiscard]] int run(const words& command) const;

  [[nodiscard]] const detail::profiling::record& results() const { return *record_; }

 private:
  int file_;
  detail::profiling::record* record_;
};

}  // namespace numatype::command
