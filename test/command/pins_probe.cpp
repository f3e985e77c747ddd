// What a program sees of its CPUs under `--affinity`, and what the kernel has really done.

#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <latch>
#include <map>
#include <set>
#include <string>
#include <thread>

namespace {

std::string real_cpus() {
  std::ifstream status("/proc/thread-self/status");
  std::string word;
  while (status >> word && word != "Cpus_allowed_list:") {
  }
  status >> word;
  return word;
}

void print(const std::string& line) {
  std::puts(line.c_str());
  std::fflush(stdout);
}

cpu_set_t only(const std::string& cpu) {
  cpu_set_t mask{};
  CPU_SET(std::stoi(cpu), &mask);
  return mask;
}

/// Each different number of CPUs that a second thread is told of, in any way of asking.
void count() {
  std::set<int> counts;
  const pthread_t first = pthread_self();
  std::thread([&] {
    std::array<cpu_set_t, 6> masks{};
    constexpr std::size_t size = sizeof(cpu_set_t);
    sched_getaffinity(0, size, &masks[0]);
    sched_getaffinity(gettid(), size, &masks[1]);
    sched_getaffinity(getpid(), size, &masks[2]);
    pthread_getaffinity_np(pthread_self(), size, &masks[3]);
    pthread_getaffinity_np(first, size, &masks[4]);
    syscall(SYS_sched_getaffinity, 0, size, &masks[5]);
    for (const cpu_set_t& mask : masks) counts.insert(CPU_COUNT(&mask));
  }).join();
  for (const int each : counts) print(std::to_string(each));
}

/// As a database does: children that live at once, and one that is killed first.
void fork_children(int count) {
  std::array<int, 2> started{};
  if (pipe(started.data()) != 0) std::abort();
  const auto start = [&](bool prints) {
    const pid_t child = fork();
    if (child == 0) {
      if (prints) print(real_cpus());
      if (write(started[1], "", 1) == 1) pause();
      _exit(1);
    }
    if (char byte = 0; read(started[0], &byte, 1) != 1) std::abort();
    return child;
  };
  const auto end = [](pid_t child) {
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
  };
  end(start(false));
  std::set<pid_t> children;
  while (std::ssize(children) < count) children.insert(start(true));
  for (const pid_t child : children) end(child);
}

/// Stays, between two named pipes of a folder.
void hold(const std::string& folder) {
  print(real_cpus());
  std::ofstream(folder + "/started") << '\n';
  std::ifstream(folder + "/done").get();
}

/// Its parent's choice races with the child's start.
bool child_stays_on(const cpu_set_t& mask, const std::string& cpu) {
  std::array<int, 2> moved{};
  if (pipe(moved.data()) != 0) std::abort();
  const pid_t child = fork();
  if (char byte = 0; child == 0) _exit(read(moved[0], &byte, 1) == 1 && real_cpus() == cpu ? 0 : 1);
  sched_setaffinity(child, sizeof mask, &mask);
  int status = 1;
  if (write(moved[1], "", 1) == 1) waitpid(child, &status, 0);
  for (const int end : moved) close(end);
  return status == 0;
}

/// Each different place of threads that the program sends to one CPU, and of what they start.
void choose(const std::string& cpu) {
  const cpu_set_t mask = only(cpu);
  std::set<std::string> places;
  const auto note = [&] {
    cpu_set_t told{};
    sched_getaffinity(0, sizeof told, &told);
    places.insert(CPU_EQUAL(&told, &mask) ? real_cpus() : "misinformed");
  };
  const auto note_with_child = [&] {
    note();
    std::thread(note).join();
  };
  std::thread([&] {
    sched_setaffinity(0, sizeof mask, &mask);
    note_with_child();
  }).join();
  std::thread([&] {
    syscall(SYS_sched_setaffinity, 0, sizeof mask, &mask);
    note_with_child();
  }).join();
  // This races with the thread's start.
  for (int i = 0; i < 50; ++i) {
    std::latch moved(1);
    std::jthread thread([&] {
      moved.wait();
      note();
    });
    pthread_setaffinity_np(thread.native_handle(), sizeof mask, &mask);
    moved.count_down();
  }
  for (int i = 0; i < 50; ++i)
    if (!child_stays_on(mask, cpu)) places.insert("moved");
  for (const std::string& place : places) print(place);
}

void run_from_child(const char* line) {
  if (fork() == 0) _exit(execl("/bin/sh", "sh", "-c", line, nullptr));
  wait(nullptr);
}

/// From a pinned thread, starts a program that does not load the library, in each way there is.
void start_programs(const std::string& self) {
  std::thread([] {}).join();
  unsetenv("LD_PRELOAD");
  const char* const path = self.c_str();
  const std::array<const char*, 3> words{path, "real", nullptr};
  char* const* arguments = const_cast<char* const*>(words.data());
  const std::string line = "'" + self + "' real";
  const std::function<void()> executes[] = {
      [&] { execve(path, arguments, environ); },
      [&] { execv(path, arguments); },
      [&] { execvp(path, arguments); },
      [&] { execvpe(path, arguments, environ); },
      [&] { execl(path, path, "real", nullptr); },
      [&] { execlp(path, path, "real", nullptr); },
      [&] { execle(path, path, "real", nullptr, environ); },
      [&] { fexecve(open(path, O_RDONLY), arguments, environ); },
#if __GLIBC_PREREQ(2, 34)
      [&] { execveat(AT_FDCWD, path, arguments, environ, 0); },
#else
      [&] { execv(path, arguments); },
#endif
  };
  for (const auto& execute : executes) {
    if (fork() == 0) {
      execute();
      _exit(1);
    }
    wait(nullptr);
  }
  for (const auto spawn : {posix_spawn, posix_spawnp}) {
    spawn(nullptr, path, nullptr, nullptr, arguments, environ);
    wait(nullptr);
  }
  // NOLINTBEGIN(bugprone-command-processor)
  if (std::system(line.c_str()) != 0 || pclose(popen(line.c_str(), "w")) != 0) std::abort();
  // NOLINTEND(bugprone-command-processor)
  execl("/absent", "absent", nullptr);
  print("then " + real_cpus());
}

}  // namespace

int main(int /*count*/, char** arguments) {
  const std::map<std::string, std::function<void()>> questions{
      {"real", [] { print(real_cpus()); }},
      {"count", count},
      {"fork", [&] { fork_children(std::stoi(arguments[2])); }},
      {"hold", [&] { hold(arguments[2]); }},
      {"shell", [&] { run_from_child(arguments[2]); }},
      {"load", [&] { print(dlopen(arguments[2], RTLD_NOW) != nullptr ? "loaded" : dlerror()); }},
      {"choose", [&] { choose(arguments[2]); }},
      {"programs", [&] { start_programs(arguments[0]); }}};
  questions.at(arguments[1])();
}
