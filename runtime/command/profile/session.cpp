#include "profile/session.hpp"

#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

#include "failure.hpp"
#include "group_witness.hpp"
#include "process.hpp"
#include "signals.hpp"

namespace numatype::command {
namespace {

using detail::profiling::record;

/// A server may have forked and left its work to the child.
void wait_for_descendants(int record_file, const sigset_t& signals) {
  constexpr timespec pause{0, 20'000'000};
  constexpr int pauses_in_silence = 50;
  for (int pauses = 0; flock(record_file, LOCK_EX | LOCK_NB) != 0; ++pauses) {
    if (pauses == pauses_in_silence)
      say("waiting for the processes that the program has left running. Stop them for a full "
          "report; Ctrl-C gives what has been seen so far");
    const int signal = sigtimedwait(&signals, nullptr, &pause);
    if (signal == SIGINT || signal == SIGTERM || signal == SIGHUP || signal == SIGQUIT) return;
  }
}

}  // namespace

session::session(int nodes_asked_for) : file_(memfd_create("numatype-profile", MFD_CLOEXEC)) {
  void* mapped = MAP_FAILED;
  if (file_ >= 0 && ftruncate(file_, sizeof(record)) == 0)
    mapped = mmap(nullptr, sizeof(record), PROT_READ | PROT_WRITE, MAP_SHARED, file_, 0);
  if (mapped == MAP_FAILED) throw system_failure("cannot make a file in memory");
  record_ = static_cast<record*>(mapped);
  record_->signature = detail::profiling::record_signature;
  record_->nodes_asked_for = nodes_asked_for;
}

session::~session() {
  munmap(record_, sizeof(record));
  close(file_);
}

int session::run(const words& command) const {
  const std::string program = find_program(command.front());
  const std::string path = "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(file_);
  // They stay blocked, so that a late one cannot cost the report.
  const sigset_t signals = awaited_signals();
  sigset_t blocked_before;
  sigprocmask(SIG_BLOCK, &signals, &blocked_before);

  group_witness witness;
  const pid_t child = start_child([&] {
    sigprocmask(SIG_SETMASK, &blocked_before, nullptr);
    setenv(detail::profiling::record_variable, path.c_str(), 1);
    execute(program, command);
  });
  int status = 0;
  witness.supervise({child}, signals, [&](pid_t, int wait_status) { status = wait_status; });
  wait_for_descendants(file_, signals);
  return status;
}

}  // namespace numatype::command
