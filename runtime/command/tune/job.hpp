// A command, and every process that it starts. None outlives the job.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

#include "tune/reaper.hpp"
#include "tune/waiting.hpp"

namespace numatype::command {

class job {
 public:
  /// `body` should end in `execute`.
  job(const std::function<void()>& body, process_group group);
  job(const job&) = delete;
  job& operator=(const job&) = delete;
  ~job();

  /// The command's own, once it has ended. What it started may live on.
  [[nodiscard]] std::optional<int> status();
  [[nodiscard]] double seconds() const { return report_->seconds; }

  /// Whether all its processes have ended.
  bool is_over();

  /// Sends SIGTERM, and after that time SIGKILL. False if that was needed.
  bool stop(time_limit patience = std::chrono::seconds(seconds_to_terminate));

  /// Stops the job, and gives the last lines of its standard error.
  std::string last_output();

 private:
  reaper_report* report_;
  pid_t reaper_ = 0;
};

}  // namespace numatype::command
