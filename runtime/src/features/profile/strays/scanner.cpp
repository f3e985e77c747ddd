#include "features/profile/strays/scanner.hpp"

#include <sched.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "base/address_range.hpp"
#include "base/permanent_memory.hpp"
#include "base/runtime_section.hpp"
#include "features/profile/profile.hpp"
#include "features/profile/strays/results.hpp"
#include "features/profile/strays/search.hpp"
#include "lifecycle/lifecycle.hpp"

namespace numatype::detail::profiling {
namespace {

void recover(int /*signal*/) {
  if (after_fault == nullptr) abandon_scan();
  siglongjmp(*after_fault, 1);
}

void catch_faults() {
  struct sigaction action{};
  action.sa_handler = recover;
  action.sa_flags = SA_NODEFER;
  sigset_t faults;
  sigemptyset(&faults);
  for (const int fault : {SIGSEGV, SIGBUS}) {
    sigaction(fault, &action, nullptr);
    sigaddset(&faults, fault);
  }
  sigprocmask(SIG_UNBLOCK, &faults, nullptr);
}

int help(void* asked) {
  catch_faults();
  const auto& request = *static_cast<const scan_request*>(asked);
  findings found = search_for_strays();
  std::size_t& placed = found.placed_bytes[request.newest_place];
  placed -= std::min(placed, request.newest_size);
  publish(found);
  return 0;
}

/// It ends with no signal, so the program's own waiting for children does not see it.
bool run_helper(scan_request request) {
  constexpr std::size_t stack_size = mebibyte / 4;
  static constinit char* stack = nullptr;
  if (stack == nullptr) stack = static_cast<char*>(map_zeros(stack_size));
  if (stack == nullptr) return false;

  const pid_t helper = clone(help, stack + stack_size, CLONE_VM | CLONE_VFORK, &request);
  int status = -1;
  // waitpid would be a cancellation point.
  return helper > 0 && syscall(SYS_wait4, helper, &status, __WCLONE, nullptr) > 0 && status == 0;
}

}  // namespace

void abandon_scan() noexcept {
  for (;;) syscall(SYS_exit, 1);
}

void scan(const scan_request& request) noexcept {
  if (!is_placing()) return;
  const runtime_section section;
  sigset_t all;
  sigset_t blocked;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &blocked);
  while (scans_under_way.exchange(1) != 0) scans_under_way.wait(1);

  if (!run_helper(request)) ++shared->failed_scans;

  scans_under_way = 0;
  scans_under_way.notify_all();
  pthread_sigmask(SIG_SETMASK, &blocked, nullptr);
}

}  // namespace numatype::detail::profiling
