// The contract of numatype/abi.hpp, called as the plugin calls it.
#include <sys/mman.h>

#include <array>
#include <catch2/catch.hpp>
#include <cerrno>
#include <cstring>
#include <numatype/abi.hpp>
#include <thread>

#include "blocks.hpp"

using numatype::interleaved;
using numatype::ordinary;

namespace {

constexpr int defers = -3;
constexpr int outer_node = 30;

int placed_by(void* allocated) {
  const int k = window_of(allocated);
  ::operator delete(allocated);
  return k;
}

int placed_under(unsigned token) {
  const int k = current_node();
  numatype_abi1_leave(token);
  return k;
}

/// What every entry point makes of an owner, or an impossible value if they disagree.
int answer(const void* owner) {
  const void* outer = numatype_abi1_node(outer_node);
  const numatype::scope on(outer_node);
  const std::array found = {
      placed_by(numatype_abi1_new(32, owner)),
      placed_by(numatype_abi1_new(0, owner)),
      placed_by(numatype_abi1_new(1, owner)),
      placed_by(numatype_abi1_new(5000, owner)),
      placed_by(numatype_abi1_new2(32, owner, outer)),
      placed_by(numatype_abi1_new2(32, nullptr, owner)),
      placed_by(numatype_abi1_new(32, numatype_abi1_pick(owner, outer))),
      placed_under(numatype_abi1_enter(owner)),
      placed_under(numatype_abi1_enter2(owner, outer)),
      placed_under(numatype_abi1_enter2(nullptr, owner)),
      current_node() == outer_node ? placed_by(numatype_abi1_new(32, owner)) : 99,
  };
  if (std::count(found.begin(), found.end(), found[0]) != std::ssize(found)) return 99;
  return found[0] == outer_node ? defers : found[0];
}

class tracked {
 public:
  tracked(const void* object, std::size_t size, int k) : object_(object), size_(size), k_(k) {
    numatype_abi1_track(object, size, k);
  }
  ~tracked() { numatype_abi1_untrack(object_, size_, k_); }

 private:
  const void* object_;
  std::size_t size_;
  int k_;
};

std::array<char, 256> global;
thread_local std::array<char, 256> per_thread;

}  // namespace

TEST_CASE("an owner answers by where it lies", "[owner]") {
  const auto answers = [] {
    const int local = 0;
    return std::array{answer(block_on(2, 64).get()),
                      answer(block_on(interleaved, 64).get()),
                      answer(block_on(ordinary, 64).get()),
                      answer(&global),
                      answer(&per_thread),
                      answer(reinterpret_cast<void*>(0xdeadbeefdeadbeef)),
                      answer(&local),
                      answer(nullptr),
                      answer(reinterpret_cast<void*>(40))};
  };
  constexpr std::array expected{2,        interleaved, ordinary, ordinary, ordinary,
                                ordinary, defers,      defers,   defers};
  CHECK(answers() == expected);

  const int on_first_stack = 0;
  decltype(answers()) in_thread{};
  int of_other_stack = 0;
  std::thread([&] {
    in_thread = answers();
    of_other_stack = answer(&on_first_stack);
  }).join();
  CHECK(in_thread == expected);
  CHECK(of_other_stack == ordinary);
}

TEST_CASE("there is an owner for each node", "[owner]") {
  for (const int k : {0, 1, 31, interleaved}) CHECK(answer(numatype_abi1_node(k)) == k);
  for (const int k : {32, ordinary, -77}) CHECK(answer(numatype_abi1_node(k)) == ordinary);
}

TEST_CASE("the innermost tracked range answers, wherever it lies", "[owner]") {
  std::array<char, 256> local{};
  const block placed = block_on(5, 256);
  const block plain = block_on(ordinary, 256);
  for (const char* base : {local.data(), global.data(), placed.get(), plain.get()}) {
    const int untracked = answer(base);
    {
      const tracked outer(base + 8, 200, 1);
      const tracked inner(base + 40, 24, 5);
      CHECK(answer(base + 7) == untracked);
      CHECK(answer(base + 8) == 1);
      CHECK(answer(base + 40) == 5);
      CHECK(answer(base + 64) == 1);
      CHECK(answer(base + 208) == untracked);
      {
        const tracked twin(base + 40, 24, 3);
        CHECK(answer(base + 40) == 3);
      }
      CHECK(answer(base + 40) == 5);
    }
    CHECK(answer(base + 40) == untracked);
  }
}

TEST_CASE("a tracked owner is found with no current node too", "[owner]") {
  const std::array<char, 64> local{};
  const tracked range(&local, sizeof local, 3);
  CHECK(placed_by(numatype_abi1_new(32, &local)) == 3);
  CHECK(placed_by(numatype_abi1_new2(32, nullptr, &local)) == 3);
  CHECK(placed_under(numatype_abi1_enter(&local)) == 3);
  CHECK(current_node() == ordinary);

  void* array = numatype_abi1_new_array2(32, nullptr, &local);
  CHECK(window_of(array) == 3);
  ::operator delete[](array);
}

TEST_CASE("a thread sees what another tracks after it has asked", "[owner]") {
  const tracked outer(&global, sizeof global, 1);
  REQUIRE(answer(&global[100]) == 1);
  std::thread(numatype_abi1_track, &global[100], 8, 2).join();
  CHECK(answer(&global[100]) == 2);
  std::thread(numatype_abi1_untrack, &global[100], 8, 2).join();
  CHECK(answer(&global[100]) == 1);
}

TEST_CASE("a range can be tracked until its thread exits", "[owner]") {
  int during = 0;
  std::thread([&] {
    for (int i = 0; i < 3; ++i) numatype_abi1_track_for_thread(&global, sizeof global, 2);
    during = answer(&global);
  }).join();
  CHECK(during == 2);
  CHECK(answer(&global) == ordinary);
}

TEST_CASE("a guard leaves errno alone, and gives no token if it changes nothing", "[owner]") {
  int errno_after = 0;
  unsigned token = 1;
  std::thread([&] {
    const numatype::scope on(1);
    errno = EDOM;
    numatype_abi1_leave(numatype_abi1_enter(&global));  // This thread's first look at its stack.
    token = numatype_abi1_enter(numatype_abi1_node(1));
    errno_after = errno;
  }).join();
  CHECK(errno_after == EDOM);
  CHECK(token == 0);
}

TEST_CASE("only an owner that answers with a node counts as placed", "[owner]") {
  const std::array<char, 64> local{};
  const block placed = block_on(2, 64);
  CHECK(numatype_abi1_if_placed(placed.get()) == placed.get());
  CHECK(numatype_abi1_if_placed(&local) == nullptr);
  CHECK(numatype_abi1_if_placed(&global) == nullptr);
  CHECK(numatype_abi1_if_placed(numatype_abi1_node(ordinary)) == nullptr);

  const tracked on_node(&local, sizeof local, 3);
  const tracked off_node(placed.get(), 8, ordinary);
  CHECK(numatype_abi1_if_placed(&local) == &local);
  CHECK(numatype_abi1_if_placed(placed.get()) == nullptr);
  CHECK(numatype_abi1_if_placed(placed.get() + 8) == placed.get() + 8);
}

TEST_CASE("a peek reads what can be read, from any thread", "[owner]") {
  std::array<char, 256> local{};
  const block placed = block_on(1, 256);
  const block plain = block_on(ordinary, 256);
  const void* const value = &global;
  for (char* base : {local.data(), global.data(), placed.get(), plain.get()}) {
    std::memcpy(base + 3, static_cast<const void*>(&value), sizeof value);
    std::array<const void*, 4> seen{numatype_abi1_peek(base + 3), numatype_abi1_peek(base + 3)};
    std::thread([&] {
      seen[2] = numatype_abi1_peek(base + 3);
      seen[3] = numatype_abi1_peek(base + 3);
    }).join();
    CHECK(seen == std::array{value, value, value, value});
  }
}

TEST_CASE("a peek at anything else gives null, and leaves errno alone", "[owner]") {
  constexpr std::size_t half = 65536;
  const block placed = block_on(1, 256);
  const auto* token = static_cast<const char*>(numatype_abi1_node(1));
  auto* pages = static_cast<char*>(
      mmap(nullptr, 2 * half, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  std::memset(pages, 1, 2 * half);
  mprotect(pages + half, half, PROT_NONE);

  const std::array<const char*, 7> unreadable{nullptr,
                                              reinterpret_cast<char*>(-4),
                                              reinterpret_cast<char*>(0xdeadbeefdeadbeef),
                                              token,
                                              placed.get() + (std::size_t{1} << 42),
                                              pages + half,
                                              pages + half - 4};
  for (const char* address : unreadable) {
    errno = EDOM;
    const void* seen = numatype_abi1_peek(address);
    const int errno_after = errno;
    CHECK(seen == nullptr);
    CHECK(errno_after == EDOM);
  }
  munmap(pages, 2 * half);
}
