#include "seats.hpp"

#include <sys/mman.h>
#include <sys/shm.h>
#include <sys/stat.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <span>

#include "variables.hpp"

namespace numatype::pinning {
namespace {

constexpr int entry_limit = 1 << 16;

/// All zeros at first.
struct seat_table {
  pid_t first_process;
  ino_t pid_namespace;  // in any other, the ids here mean nothing
  std::atomic<int> children_on_their_way;
  std::atomic<int> entries_in_use;  // none past these has ever been taken
  std::atomic<int> threads_on[cpu_limit];
  std::atomic<occupant> entries[entry_limit];
};

seat_table* table = nullptr;
int cpu_order[cpu_limit];  // not allocated: malloc itself may be starting a thread
int cpu_count = 0;

void read_cpu_order(const char* list) {
  for (char* end = nullptr; cpu_count < cpu_limit; list = end + (*end == ',' ? 1 : 0)) {
    const unsigned long cpu = std::strtoul(list, &end, 10);
    if (end == list || cpu >= cpu_limit) return;
    cpu_order[cpu_count++] = static_cast<int>(cpu);
  }
}

ino_t own_pid_namespace() {
  struct stat facts{};
  return stat("/proc/self/ns/pid", &facts) == 0 ? facts.st_ino : 0;
}

seat_table* as_table(void* mapped) {
  return mapped == MAP_FAILED ? nullptr : static_cast<seat_table*>(mapped);
}

seat_table* find_table(const char* name) {
  const auto id = static_cast<int>(std::strtol(name, nullptr, 10));
  shmid_ds facts{};
  const bool is_ours = *name != *command::no_table && shmctl(id, IPC_STAT, &facts) == 0 &&
                       facts.shm_segsz == sizeof(seat_table) && facts.shm_perm.cuid == geteuid();
  seat_table* found = is_ours ? as_table(shmat(id, nullptr, 0)) : nullptr;
  if (found == nullptr || found->pid_namespace == own_pid_namespace()) return found;
  shmdt(found);
  return nullptr;
}

/// A System V segment needs no descriptor, which programs close, and no file. Once it is marked for
/// removal it lasts as long as any process has it, and Linux still lets others attach.
seat_table* start_table(char* name) {
  const int id = shmget(IPC_PRIVATE, sizeof(seat_table), S_IRUSR | S_IWUSR);
  seat_table* made = as_table(shmat(id, nullptr, 0));
  shmctl(id, IPC_RMID, nullptr);
  if (made != nullptr) std::snprintf(name, sizeof command::no_table, "%010d", id);
  // Where a sandbox forbids that, forked children can still share this.
  if (made == nullptr)
    made = as_table(mmap(nullptr, sizeof(seat_table), PROT_READ | PROT_WRITE,
                         MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  if (made == nullptr) return nullptr;
  made->first_process = getpid();
  made->pid_namespace = own_pid_namespace();
  return made;
}

std::span<std::atomic<occupant>> used_entries() {
  return {table->entries, static_cast<std::size_t>(table->entries_in_use)};
}

template <class Test>
void clear_seats_if(Test test) {
  for (std::atomic<occupant>& entry : used_entries())
    if (const occupant holder = entry; holder.process != 0 && test(holder.process))
      leave({&entry, holder});
}

void clear_seats_of_the_dead() {
  clear_seats_if([known_alive = getpid()](pid_t process) mutable {
    if (process != known_alive && kill(process, 0) != 0 && errno == ESRCH) return true;
    known_alive = process;
    return false;
  });
}

/// -1 if no CPU is allowed.
int claim_cpu(const cpu_mask& allowed) {
  for (;;) {
    int best = -1, least = 0;
    for (const int cpu : std::span(cpu_order, cpu_count)) {
      const int threads = table->threads_on[cpu];
      if (!allowed.has(cpu) || (best >= 0 && threads >= least)) continue;
      best = cpu;
      least = threads;
    }
    if (best < 0 || table->threads_on[best].compare_exchange_strong(least, least + 1)) return best;
  }
}

}  // namespace

bool open_seats() {
  const char* order = std::getenv(command::cpu_order_variable);
  char* name = std::getenv(command::seat_table_variable);
  if (order == nullptr || name == nullptr || std::strlen(name) != std::strlen(command::no_table))
    return false;
  read_cpu_order(order);
  table = find_table(name);
  if (table == nullptr) table = start_table(name);
  if (table == nullptr) return false;

  // Those of the program that this process ran before.
  clear_seats_if([self = getpid()](pid_t process) { return process == self; });
  return true;
}

bool is_first_process() { return table->first_process == getpid(); }

std::atomic<int>& children_on_their_way() { return table->children_on_their_way; }

seat take_seat(const cpu_mask& allowed) {
  clear_seats_of_the_dead();
  const int cpu = claim_cpu(allowed);
  if (cpu < 0) return {};

  const occupant holder{static_cast<std::uint64_t>(getpid()), 0, static_cast<std::uint64_t>(cpu)};
  for (int index = 0; index < entry_limit; ++index) {
    std::atomic<occupant>& entry = table->entries[index];
    if (occupant free{}; entry.load() != free || !entry.compare_exchange_strong(free, holder))
      continue;
    int in_use = table->entries_in_use;
    while (in_use <= index && !table->entries_in_use.compare_exchange_weak(in_use, index + 1)) {
    }
    return {&entry, holder};
  }
  --table->threads_on[cpu];
  return {};
}

void sign(seat& taken) {
  taken.holder.thread = gettid();
  *taken.entry = taken.holder;
}

void leave(const seat& taken) {
  occupant holder = taken.holder;
  if (taken.entry != nullptr && taken.entry->compare_exchange_strong(holder, {}))
    --table->threads_on[holder.cpu];
}

seat seat_of(pid_t thread) {
  for (std::atomic<occupant>& entry : used_entries())
    if (const occupant holder = entry; holder.thread == thread) return {&entry, holder};
  return {};
}

}  // namespace numatype::pinning
