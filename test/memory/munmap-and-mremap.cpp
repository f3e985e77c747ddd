// A page keeps its node for as long as it is mapped, wherever it moves, and no longer.
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <random>
#include <span>
#include <thread>
#include <utility>
#include <vector>

#include "pages.hpp"

namespace {

char* resize(char* address, std::size_t old_size, std::size_t size, int flags, char* to = nullptr) {
  return static_cast<char*>(mremap(address, old_size, size, flags, to));
}

/// As the C library maps for malloc: numatype does not see it.
char* map_unseen(char* address, std::size_t size) {
  return reinterpret_cast<char*>(
      syscall(SYS_mmap, address, size, read_write, anonymous | MAP_FIXED_NOREPLACE, -1L, 0L));
}

void unmapping() {
  char* slab = map_on(1, 3 * page);
  expect_pages_on(slab, 3 * page, 1, "whole");
  munmap(slab + page, page);
  expect_pages_ordinary(map_unseen(slab + page, page), page, "a hole that is used again");
  expect_pages_on(slab, page, 1, "before a hole");
  expect_pages_on(slab + 2 * page, page, 1, "after a hole");

  syscall(SYS_munmap, slab, page);
  expect_pages_ordinary(map(page, anonymous | MAP_FIXED_NOREPLACE, slab), page,
                        "mapped anew after a bare system call");
}

void resizing() {
  char* slab = map_on(2, 8 * page);
  slab[0] = 7;
  expect(resize(slab, 8 * page, 2 * page, 0) == slab, "it shrinks");
  expect(!numatype::node_of(slab + 2 * page), "what was cut off");
  expect(resize(slab, 2 * page, 4 * page, 0) == slab, "it grows in place");
  expect_pages_on(slab, 4 * page, 2, "grown in place");

  map_unseen(slab + 4 * page, page);
  const numatype::scope on{3};
  char* moved = resize(slab, 4 * page, 16 * page, MREMAP_MAYMOVE);
  expect(moved != slab && moved[0] == 7, "it moves with its contents");
  expect_pages_on(moved, 16 * page, 2, "moved by another owner");
  expect(!numatype::node_of(slab), "where it was");

  char* plain = resize(map_on(numatype::ordinary, page), page, 8 * page, MREMAP_MAYMOVE);
  expect_pages_ordinary(plain, 8 * page, "an ordinary mapping that a placed owner grows");
}

void a_second_view() {
  char* shared = map_on(1, 2 * page, MAP_SHARED | MAP_ANONYMOUS);
  char* view = resize(shared, 0, 2 * page, MREMAP_MAYMOVE);
  expect_pages_on(view, 2 * page, 1, "a second view of shared pages");
  expect_pages_on(shared, 2 * page, 1, "the first view");
}

/// To the program these are one mapping. Our policies make them two.
void resizing_across_nodes() {
  char* slab = map(4 * page);
  map_on(1, 2 * page, anonymous | MAP_FIXED, slab + 2 * page);
  char* moved = resize(slab, 4 * page, 64 * page, MREMAP_MAYMOVE);
  expect(moved != MAP_FAILED, "mremap takes two nodes' pages at once");
  expect_pages_ordinary(moved, 2 * page, "the ordinary half");
  expect_pages_on(moved + 2 * page, 62 * page, 1, "the placed half, and what was added");
}

/// Four pages between inaccessible ones. Once both halves are written, the kernel keeps them apart.
char* cut_in_two() {
  char* slab = static_cast<char*>(mmap(nullptr, 12 * page, PROT_NONE, anonymous, -1, 0)) + page;
  map(4 * page, anonymous | MAP_FIXED, slab);
  map_on(1, 2 * page, anonymous | MAP_FIXED, slab + 2 * page);
  for (char i = 0; i < 4; ++i) slab[i * page] = i;
  return slab;
}

void expect_both_halves(char* slab, std::size_t pages, const char* what) {
  expect(slab != MAP_FAILED, what);
  if (slab == MAP_FAILED) return;
  for (std::size_t i = 0; i < pages; ++i) expect(slab[i * page] == char(i < 4 ? i : 0), what);
  expect_pages_ordinary(slab, 2 * page, what);
  expect_pages_on(slab + 2 * page, (pages - 2) * page, 1, what);
}

bool is_unmapped(char* address) { return msync(address, page, MS_ASYNC) != 0; }

void resizing_what_was_cut() {
  constexpr int to_address = MREMAP_MAYMOVE | MREMAP_FIXED;
  char* slab = cut_in_two();
  expect(resize(slab, 4 * page, 6 * page, 0) == MAP_FAILED && errno == ENOMEM, "no room to grow");
  munmap(slab + 4 * page, 2 * page);
  expect(resize(slab, 4 * page, 6 * page, 0) == slab, "two pieces grow in place");
  errno = EDOM;
  char* moved = resize(slab, 6 * page, 16 * page - 1, MREMAP_MAYMOVE);
  expect(errno == EDOM && is_unmapped(slab) && is_unmapped(slab + 5 * page), "two pieces move");
  expect_both_halves(moved, 16, "two pieces that have moved");
  expect_both_halves(resize(moved, 16 * page, 3 * page, to_address, map(3 * page)), 3, "shrunk");
  expect(is_unmapped(moved + 15 * page), "what was cut off two pieces");

  slab = cut_in_two();
  rlimit before{};
  getrlimit(RLIMIT_DATA, &before);
  const rlimit lower{1 << 30, before.rlim_max};
  setrlimit(RLIMIT_DATA, &lower);
  moved = resize(slab, 4 * page, 2 * lower.rlim_cur, MREMAP_MAYMOVE);
  expect(moved == MAP_FAILED && errno == ENOMEM, "two pieces grow beyond a limit");
  setrlimit(RLIMIT_DATA, &before);
  expect_both_halves(slab, 4, "after a refusal");

  moved = resize(slab, 4 * page, 4 * page, MREMAP_MAYMOVE | MREMAP_DONTUNMAP);
  expect_both_halves(moved, 4, "two pieces that leave their addresses mapped");
  expect(!is_unmapped(slab) && slab[page] == 0 && slab[3 * page] == 0, "what they leave behind");

  slab = map(4 * page);
  {
    const numatype::placed_range half{slab, 2 * page, 1};
    std::memset(slab, 7, 4 * page);
  }
  moved = resize(slab, 4 * page, 64 * page, MREMAP_MAYMOVE);
  expect(moved != MAP_FAILED && moved[0] == 7 && moved[3 * page] == 7, "cut by a range that ended");
}

void what_the_program_cut_is_refused() {
  char* slab = cut_in_two();
  const auto is_refused = [&] {
    return resize(slab, 4 * page, 8 * page, MREMAP_MAYMOVE) == MAP_FAILED && errno == EFAULT;
  };
  mprotect(slab, page, PROT_READ);
  expect(is_refused(), "two protections");
  mprotect(slab, page, read_write);
  munmap(slab + page, page);
  expect(is_refused(), "a hole");
  map(page, MAP_SHARED | MAP_ANONYMOUS | MAP_FIXED, slab + page);
  expect(is_refused(), "a shared page among private ones");
}

/// Random calls in a small area, against an array with each page's node.
void random_changes() {
  constexpr std::size_t count = 48;
  constexpr int unmapped = -9;
  std::array<int, count> model;
  model.fill(numatype::ordinary);
  char* area = map(count * page);
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must repeat
  for (int step = 0; step < 400; ++step) {
    const std::size_t size = 1 + random() % 8;
    const std::size_t from = random() % (count - size), to = random() % (count - size);
    const auto source = std::span(model).subspan(from, size);
    char* const address = area + from * page;
    if (random() % 2 == 0) {
      const int k = std::array{numatype::ordinary, 1, 2, 3}[random() % 4];
      map_on(k, size * page, anonymous | MAP_FIXED, address);
      std::ranges::fill(source, k);
    } else if (to != from) {
      char* target = area + to * page;
      expect(resize(address, page, page, MREMAP_MAYMOVE | MREMAP_FIXED, target) == target, "moved");
      model[to] = std::exchange(model[from], unmapped);
    }
    for (std::size_t i = 0; i < count; ++i) {
      if (model[i] == unmapped) {
        map_unseen(area + i * page, page);
        model[i] = numatype::ordinary;
      }
      model[i] == numatype::ordinary ? expect_pages_ordinary(area + i * page, page, "random")
                                     : expect_pages_on(area + i * page, page, model[i], "random");
    }
  }
}

bool cycle_holds(int k) {
  char* slab = resize(map_on(k, 2 * page), 2 * page, 9 * page, MREMAP_MAYMOVE);
  const bool holds = node_owned_at(slab) == k && node_owned_at(slab + 8 * page) == k;
  return munmap(slab, 9 * page) == 0 && holds;
}

/// Threads get each other's addresses, and children begin in the middle of their calls.
void threads_and_forks() {
  char* inherited = map_on(3, page);
  std::atomic<bool> is_done = false;
  std::vector<std::thread> threads;
  for (const int k : {numatype::ordinary, 1, 2}) {
    threads.emplace_back([&is_done, k] {
      while (!is_done) expect(cycle_holds(k), "among threads");
    });
  }
  for (int i = 0; i < 50; ++i) {
    const pid_t child = fork();
    if (child == 0) {
      alarm(60);
      _exit(cycle_holds(1) && cycle_holds(numatype::ordinary) && node_owned_at(inherited) == 3 ? 0
                                                                                               : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    expect(status == 0, "in a child");
  }
  is_done = true;
  for (std::thread& thread : threads) thread.join();
}

}  // namespace

int main() {
  unmapping();
  resizing();
  a_second_view();
  resizing_across_nodes();
  resizing_what_was_cut();
  what_the_program_cut_is_refused();
  random_changes();
  threads_and_forks();
  return finish();
}
