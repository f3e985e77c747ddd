// The program that the tests start through `numatype run`. It prints what the kernel and the loader
// have done to it.

#include <dlfcn.h>
#include <linux/mempolicy.h>
#include <pthread.h>
#include <sched.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <threads.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <latch>
#include <sstream>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace {

constexpr std::size_t block_size = 8 << 20;

/// The word after `key` in a file.
std::string value_in(const char* path, std::string_view key) {
  std::ifstream file(path);
  std::string word;
  while (file >> word && word != key) {
  }
  return file >> word ? word : "?";
}

std::string own_cpus() { return value_in("/proc/thread-self/status", "Cpus_allowed_list:"); }

/// The CPUs of the main thread, of `count` threads that live at once, and of the main thread again.
std::string threads(int count) {
  std::string line = own_cpus() + " |";
  std::vector<std::string> seen(count);
  std::latch all_started(count);
  std::vector<std::jthread> running;
  running.reserve(count);
  for (std::string& cpus : seen) {
    running.emplace_back([&] {
      cpus = own_cpus();
      all_started.arrive_and_wait();
    });
  }
  running.clear();
  for (const std::string& cpus : seen) line += " " + cpus;
  return line + " | " + own_cpus();
}

/// Threads that live one after another: a POSIX one that exits early, a C one, and one that has
/// CPU 0 in its attributes.
std::string successive_threads() {
  static std::string line;
  const auto note_and_exit = [](void*) -> void* {
    line += own_cpus() + " ";
    pthread_exit(nullptr);
  };
  pthread_t thread;
  pthread_create(&thread, nullptr, note_and_exit, nullptr);
  pthread_join(thread, nullptr);

  const auto note_and_return = [](void*) {
    line += own_cpus() + " ";
    return 7;
  };
  int result = 0;
  thrd_create(&thread, note_and_return, nullptr);
  thrd_join(thread, &result);

  cpu_set_t first_cpu{};
  CPU_SET(0, &first_cpu);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setaffinity_np(&attributes, sizeof first_cpu, &first_cpu);
  pthread_create(&thread, &attributes, note_and_exit, nullptr);
  pthread_join(thread, nullptr);
  return line + "result " + std::to_string(result);
}

/// What a forked child and a spawned one see, after their parent has been pinned.
std::string children(const char* self) {
  threads(1);
  if (fork() == 0) {
    std::printf("%s / ", threads(1).c_str());
    std::fflush(stdout);
    _exit(0);
  }
  wait(nullptr);
  pid_t child = 0;
  const char* const arguments[] = {self, "cpus", nullptr};
  posix_spawn(&child, "/proc/self/exe", nullptr, nullptr, const_cast<char**>(arguments), environ);
  wait(nullptr);
  std::exit(0);
}

/// The policy of a fresh mapping, and the nodes that its pages land on.
std::string memory() {
  // The inaccessible ends keep it from merging with a neighbour.
  auto* block = static_cast<char*>(
                    mmap(nullptr, 3 * block_size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) +
                block_size;
  mprotect(block, block_size, PROT_READ | PROT_WRITE);
  std::memset(block, 1, block_size);

  std::ifstream maps("/proc/self/numa_maps");
  for (std::string line; std::getline(maps, line);) {
    std::istringstream words(line);
    std::uintptr_t address = 0;
    std::string summary;
    words >> std::hex >> address >> summary;
    if (address != reinterpret_cast<std::uintptr_t>(block)) continue;
    for (std::string word; words >> word;)
      if (word[0] == 'N') summary += " " + word.substr(0, word.find('='));
    return summary;
  }
  return "?";
}

/// Whether the policy lets AutoNUMA act.
std::string balancing() {
  int mode = 0;
  syscall(SYS_get_mempolicy, &mode, nullptr, 0, nullptr, 0);
  return mode == MPOL_DEFAULT || (mode & MPOL_F_NUMA_BALANCING) != 0 ? "balanced" : "fixed";
}

std::string malloc_library() {
  Dl_info found{};
  dladdr(dlsym(RTLD_DEFAULT, "malloc"), &found);
  const std::string file = basename(found.dli_fname);
  return file.substr(0, file.find('.'));
}

std::string page_kind() {
  static void* volatile block = std::malloc(block_size);
  std::memset(block, 1, block_size);
  return value_in("/proc/self/smaps_rollup", "AnonHugePages:") == "0" ? "small" : "huge";
}

/// glibc gives each thread an arena, which grows in small steps.
std::string page_kind_in_thread() {
  std::thread([] {
    for (int i = 0; i < 16'000; ++i) {
      static void* volatile block;
      block = std::malloc(1000);
      std::memset(block, 1, 1000);
    }
  }).join();
  return std::stoi(value_in("/proc/self/smaps_rollup", "AnonHugePages:")) < 8192 ? "small" : "huge";
}

std::string answer(std::string_view question, const char* self) {
  if (question == "cpus") return own_cpus();
  if (question == "threads") return threads(4);
  if (question == "successive") return successive_threads();
  if (question == "children") return children(self);
  if (question == "memory") return memory();
  if (question == "balancing") return balancing();
  if (question == "malloc") return malloc_library();
  if (question == "pages") return page_kind();
  if (question == "thread-pages") return page_kind_in_thread();
  return std::string(question);
}

}  // namespace

int main(int count, char** arguments) {
  std::string line;
  for (int i = 1; i < count; ++i) line += (i > 1 ? " " : "") + answer(arguments[i], arguments[0]);
  std::puts(line.c_str());
}
