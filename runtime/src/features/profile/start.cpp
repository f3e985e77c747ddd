// Attaches to the record of `numatype profile`, if the program was started by that.
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "base/messages.hpp"
#include "base/runtime_section.hpp"
#include "base/settings.hpp"
#include "features/profile/allocations.hpp"
#include "features/profile/profile.hpp"
#include "features/profile/traffic/modelled_machine.hpp"
#include "heap/reservation.hpp"
#include "lifecycle/lifecycle.hpp"

namespace numatype::detail::profiling {
namespace {

/// The mapping keeps the lock, so the program is left with no descriptor that it does not expect.
record* map_record(const char* path) {
  const int file = open(path, O_RDWR | O_CLOEXEC);
  if (file < 0) return nullptr;
  std::uint64_t signature = 0;
  void* mapped = MAP_FAILED;
  if (pread(file, &signature, sizeof signature, 0) > 0 && signature == record_signature) {
    flock(file, LOCK_SH);
    mapped = mmap(nullptr, sizeof(record), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  }
  close(file);
  return mapped != MAP_FAILED ? static_cast<record*>(mapped) : nullptr;
}

void give_up(const char* reason) {
  std::snprintf(shared->reason_to_be_off.data(), shared->reason_to_be_off.size(), "%s", reason);
  shared = nullptr;
}

[[gnu::noinline]] void attach(const char* path) {
  const runtime_section section;
  shared = map_record(path);
  if (shared == nullptr) {
    return say(
        "this process is not profiled: `numatype profile` has ended, belongs to another "
        "user, or is from another release.");
  }
  ++shared->processes;
  if (process_settings().policy == memory_policy::off) shared->has_policy_off = true;
  if (const char* obstacle = obstacle_to_placing()) return give_up(obstacle);
  // The interposers pass mappings on only once the reservation is open.
  if (!open_reservation() || !watch_allocations()) {
    return give_up("there is too little address space. Raise ulimit -v.");
  }
  prepare_modelled_machine();
  watch_endings();
}

/// Apart from the rest of the profiler, which then need not be resident in other programs.
[[gnu::constructor, gnu::section(".text.startup")]] void attach_if_asked() {
  if (const char* path = secure_getenv(record_variable)) attach(path);
}

}  // namespace
}  // namespace numatype::detail::profiling
