// Programs whose strays are known. Each prints their bytes, and the line that allocates most.
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <numatype.hpp>
#include <string>
#include <thread>
#include <vector>

extern "C" void* open_list(int count);
extern "C" void close_list(void* list);

namespace {

constexpr std::size_t mebibyte = 1 << 20;

struct shard {
  std::vector<std::string> rows;
  std::map<int, std::string> index;
  std::vector<char, NumaAllocator<char, 3>> elsewhere;
  std::unique_ptr<void, void (*)(void*)> opaque{nullptr, std::free};
  std::vector<const void*> scratch;
  std::deque<const void*> queue;
  shard* peer = nullptr;

  void fill(int count) {
    for (int i = 0; i < count; ++i) index[i] = std::to_string(i) + std::string(200, 'i');
  }
};

void tell(std::size_t bytes, int line) {
  std::printf("%zu %d\n", bytes, line);
  std::fflush(stdout);
}

/// The plugin cannot tell where a value goes that is passed through this.
template <class T>
[[gnu::noinline]] void hand_over(T& from, T& to) {
  static void (*const volatile swap)(T&, T&) = [](T& one, T& other) { std::swap(one, other); };
  swap(from, to);
}

void give_buffer(shard& keeper, std::size_t size) {
  decltype(shard::opaque) buffer(std::memset(std::malloc(size), 1, size), std::free);
  hand_over(buffer, keeper.opaque);
  tell(size, __LINE__ - 2);
}

std::unique_ptr<shard> filled(int k) {
  auto made = numatype::make_on<shard>(k);
  made->fill(20'000);
  return made;
}

void behind_void_pointer() { give_buffer(*filled(1), 16 * mebibyte); }

void in_c_library() {
  const auto keeper = filled(1);
  decltype(shard::opaque) list(open_list(50'000), close_list);
  tell(std::size_t{50'000} * 128, __LINE__ - 1);
  hand_over(list, keeper->opaque);
}

/// Beside as many strings that stay ordinary, and that the same library function allocates.
void moved_in() {
  std::vector<std::string> kept(30'000);
  std::vector<std::string> given(30'000);
  for (std::string& row : kept) row.assign(99, 'k');
  for (std::string& row : given) row.assign(99, 'g');
  tell(given.size() * (sizeof(std::string) + 100), __LINE__ - 1);
  hand_over(given, filled(1)->rows);
}

/// The strays are older than the last large temporary, and nothing grows afterwards.
void moved_in_late() {
  std::vector<std::string> given(1000);
  for (std::string& row : given) row.assign(8191, 'g');
  tell(given.size() * (sizeof(std::string) + 8192), __LINE__ - 1);
  const auto keeper = filled(1);
  for (int round = 0; round < 2000; ++round) {
    std::string temporary(mebibyte, 't');
    std::string other;
    hand_over(temporary, other);
  }
  hand_over(given, keeper->rows);
}

void from_another_node() {
  const auto giver = filled(2);
  const auto keeper = filled(1);
  giver->rows.resize(1000);
  for (std::string& row : giver->rows) row.assign(4095, 'r');
  tell(giver->rows.size() * (sizeof(std::string) + 4096), __LINE__ - 1);
  keeper->peer = giver.get();
  hand_over(giver->rows, keeper->rows);
}

void one_in_a_hundred() {
  const auto keeper = numatype::make_on<shard>(1);
  keeper->rows.resize(mebibyte);
  const auto given = std::make_unique<std::string>();
  tell(mebibyte / 100 * 1024, __LINE__ + 5);
  for (std::size_t i = 0; i < keeper->rows.size(); ++i) {
    if (i % 100 != 0) {
      keeper->rows[i].assign(1023, 'p');
    } else {
      given->assign(1023, 's');
      hand_over(*given, keeper->rows[i]);
    }
  }
}

void in_a_mapping() {
  constexpr std::size_t size = 8 * mebibyte;
  void* pages = mmap(nullptr, 8 * size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  tell(size, __LINE__ - 1);
  madvise(pages, 8 * size, MADV_NOHUGEPAGE);
  decltype(shard::opaque) slab(std::memset(pages, 1, size),
                               [](void* all) { munmap(all, 8 * size); });
  hand_over(slab, filled(1)->opaque);
}

void in_an_arena() {
  constexpr std::size_t size = 8 * mebibyte;
  void* pages = mmap(nullptr, 3 * size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  tell(size, __LINE__ - 1);
  char* const reserved = static_cast<char*>(pages);
  munmap(reserved, size);
  munmap(reserved + 2 * size, size);
  mprotect(reserved + size, size, PROT_READ | PROT_WRITE);
  decltype(shard::opaque) arena(std::memset(reserved + size, 1, size),
                                [](void* all) { munmap(all, size); });
  hand_over(arena, filled(1)->opaque);
}

/// The scans of the earlier shards must not use up the last one's.
void after_other_shards() {
  for (const int k : {5, 4, 3, 2, 1}) {
    const auto keeper = numatype::make_on<shard>(k);
    keeper->fill(200'000);
    const std::size_t size = 16 * mebibyte;
    decltype(shard::opaque) buffer(std::memset(std::malloc(size), 1, size), std::free);
    hand_over(buffer, keeper->opaque);
  }
}

void of_a_scope() {
  const auto object = filled(1);
  std::unique_ptr<shard> loose;
  {
    const numatype::scope on(1);
    loose = std::make_unique<shard>();
  }
  give_buffer(*loose, mebibyte);
}

/// With the two zeros after it, the pointer to the handle must not pass for an empty string.
void behind_a_small_handle() {
  struct keeper {
    void** handle = nullptr;
    std::size_t opened = 0, closed = 0;
  };
  auto** handle = new void*(std::memset(std::malloc(mebibyte), 1, mebibyte));
  tell(mebibyte, __LINE__ - 1);
  static keeper* volatile kept = nullptr;
  kept = numatype::make_on<keeper>(1).release();
  hand_over(handle, kept->handle);
}

void of_a_local() {
  numa<shard, 1> local;
  give_buffer(local, mebibyte);
}

void tiny() { give_buffer(*numatype::make_on<shard>(1), 200); }

void never_freed() { give_buffer(*filled(1).release(), mebibyte); }

void with_unreadable_block() {
  shard* const keeper = filled(1).release();
  constexpr std::size_t size = 32768;
  void* guard = std::aligned_alloc(size, size);
  tell(size, __LINE__ - 1);
  mprotect(guard, size, PROT_NONE);
  decltype(shard::opaque) block(guard, [](void*) {});
  hand_over(block, keeper->opaque);
}

/// Among all that a careless scan would take for strays.
void fully_placed() {
  static const auto global = std::make_unique<std::vector<int>>(mebibyte);
  const std::array shards{filled(1), filled(2)};
  shards[0]->peer = shards[1].get();
  shards[1]->peer = shards[0].get();
  shards[0]->elsewhere.resize(mebibyte);
  const std::list<int> unrelated(100'000);
  shards[0]->scratch.reserve(100);
  shards[0]->scratch.push_back(&unrelated.front());
  shards[0]->scratch.clear();
  shards[1]->queue.push_back(&unrelated.back());
  shards[1]->queue.pop_front();
  std::array<std::thread, 2> threads;
  for (int i = 0; i < 2; ++i) {
    threads[i] = std::thread([&, i] {
      shard ordinary;
      ordinary.fill(20'000);
      shards[i]->index.clear();
      shards[i]->fill(30'000);
    });
  }
  for (std::thread& each : threads) each.join();
  tell(0, 0);
}

void server() {
  never_freed();
  // The program must find the default action, as it would with no profiler.
  if (std::signal(SIGTERM, SIG_DFL) != SIG_DFL) std::abort();
  for (;;) pause();
}

void server_that_raises_again() {
  struct sigaction once{};
  once.sa_handler = [](int number) { std::raise(number); };
  once.sa_flags = SA_RESETHAND;
  sigaction(SIGTERM, &once, nullptr);
  never_freed();
  for (;;) pause();
}

volatile std::sig_atomic_t signals_taken = 0;

/// Exits with the number of signals that it has had.
void server_that_counts() {
  std::signal(SIGTERM, [](int) { signals_taken = signals_taken + 1; });
  never_freed();
  while (signals_taken == 0) usleep(1000);
  for (int i = 0; i < 300; ++i) usleep(1000);
  std::exit(signals_taken);
}

void by_exec() {
  never_freed();
  std::string program = "true";
  execvp("true", std::array<char*, 2>{program.data()}.data());
}

void by_quick_exit() {
  never_freed();
  std::quick_exit(0);
}

void by_abort() {
  never_freed();
  std::abort();
}

void killed() {
  numatype::make_on<shard>(1).release()->rows.emplace_back(256 * mebibyte, 'k');
  std::raise(SIGKILL);
}

void inherited_by_daemon() {
  never_freed();
  if (daemon(1, 1) != 0) std::abort();
}

void in_child() {
  const pid_t child = fork();
  if (child == 0) {
    never_freed();
    _exit(0);
  }
  int status = 0;
  if (wait(&status) != child || status != 0 || wait(&status) != -1) std::abort();
}

void inherited_by_children() {
  never_freed();
  for (int i = 0; i < 3; ++i) {
    if (fork() == 0) std::exit(0);
  }
  while (wait(nullptr) > 0) {
  }
}

void in_daemon() {
  if (fork() != 0) return;
  setsid();
  usleep(200'000);
  behind_void_pointer();
}

}  // namespace

int main(int count, char** arguments) {
#define PROGRAM(name) \
  {                   \
    #name, name       \
  }
  const std::map<std::string, void (*)()> programs{PROGRAM(behind_void_pointer),
                                                   PROGRAM(in_c_library),
                                                   PROGRAM(moved_in),
                                                   PROGRAM(moved_in_late),
                                                   PROGRAM(from_another_node),
                                                   PROGRAM(one_in_a_hundred),
                                                   PROGRAM(in_a_mapping),
                                                   PROGRAM(behind_a_small_handle),
                                                   PROGRAM(of_a_local),
                                                   PROGRAM(tiny),
                                                   PROGRAM(never_freed),
                                                   PROGRAM(with_unreadable_block),
                                                   PROGRAM(fully_placed),
                                                   PROGRAM(server),
                                                   PROGRAM(in_child),
                                                   PROGRAM(inherited_by_children),
                                                   PROGRAM(in_daemon),
                                                   PROGRAM(inherited_by_daemon),
                                                   PROGRAM(in_an_arena),
                                                   PROGRAM(after_other_shards),
                                                   PROGRAM(of_a_scope),
                                                   PROGRAM(server_that_raises_again),
                                                   PROGRAM(server_that_counts),
                                                   PROGRAM(by_exec),
                                                   PROGRAM(by_quick_exit),
                                                   PROGRAM(by_abort),
                                                   PROGRAM(killed)};
  programs.at(arguments[1])();
  return count > 2 ? std::stoi(arguments[2]) : 0;
}
