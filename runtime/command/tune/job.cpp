#include "tune/job.hpp"

#include <sys/mman.h>
#include <sys/wait.h>

#include <new>
#include <utility>

#include "failure.hpp"
#include "process.hpp"

namespace numatype::command {
namespace {

reaper_report* shared_report() {
  void* memory = mmap(nullptr, sizeof(reaper_report), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw system_failure("cannot map memory");
  return new (memory) reaper_report;
}

}  // namespace

job::job(const std::function<void()>& body, process_group group) : report_(shared_report()) {
  const auto command = [&] {
    release_signals();
    body();
  };
  reaper_ = start_child([&] { become_reaper(command, group, *report_); });
}

job::~job() {
  stop();
  munmap(report_, sizeof *report_);
}

std::optional<int> job::status() {
  const bool has_no_reaper = is_over();
  if (const int status = report_->status; status != reaper_report::running) return status;
  return has_no_reaper ? std::optional<int>(cannot_set_up) : std::nullopt;
}

bool job::is_over() {
  if (reaper_ != 0 && waitpid(reaper_, nullptr, WNOHANG) != 0) reaper_ = 0;
  return reaper_ == 0;
}

bool job::stop(time_limit patience) {
  if (is_over()) return true;
  kill(reaper_, terminate_all);
  if (wait_until([&] { return is_over(); }, patience, on_signal::finish)) return true;
  kill(reaper_, kill_all);
  waitpid(std::exchange(reaper_, 0), nullptr, 0);
  return false;
}

std::string job::last_output() {
  stop();
  const std::string_view ring(report_->output.data(), report_->output.size());
  const std::size_t end = report_->output_bytes % ring.size();
  std::string text(ring.substr(0, end));
  if (report_->output_bytes >= ring.size()) {
    text.insert(0, ring.substr(end));
    const std::size_t cut_line = text.find('\n');
    text = "[...]\n" + text.substr(cut_line < text.size() - 1 ? cut_line + 1 : 0);
  }
  std::erase(text, '\0');
  return text.empty() || text.ends_with('\n') ? text : text + "\n";
}

}  // namespace numatype::command
