// Dangling pointers. None may crash an audit, or keep it from ending.

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <catch2/catch.hpp>
#include <csignal>
#include <deque>
#include <list>
#include <map>
#include <thread>
#include <vector>

#include "garbage.hpp"
#include "placed.hpp"

using std::string;

namespace {

template <class T>
struct Dangling {
  T* it;
};

template <class T>
string behind(const void* address) {
  const auto owner = numatype::make_on<Dangling<T>>(1);
  owner->it = static_cast<T*>(const_cast<void*>(address));
  return audited(*owner);
}

struct Tangle {
  virtual ~Tangle() = default;
};

struct Knot {
  std::map<string, Knot*> map;
  std::list<Knot> list;
  std::deque<std::vector<Knot*>> deque;
  std::shared_ptr<Tangle> shared;
  std::unique_ptr<Knot[]> array;
};

/// A third party's container, which only its iterators can walk.
struct Chain {
  using allocator_type = std::allocator<long>;
  enum flaw : long { none, aborts, throws, spins, unmaps };

  struct link {
    const link* next;
    long value;
  };
  struct iterator {
    const long& operator*() const { return at->value; }
    void operator++() { at = at->next; }
    bool operator!=(iterator other) const { return at != other.at; }
    const link* at;
  };

  [[nodiscard]] iterator begin() const {
    if (does == aborts) std::abort();
    if (does == throws) throw std::runtime_error("garbage");
    while (does == spins) continue;
    if (does == unmaps) munmap(const_cast<link*>(first), getpagesize());
    return {first};
  }
  [[nodiscard]] iterator end() const { return {nullptr}; }

  const link* first;
  volatile flaw does;
};

struct UnmappedMeanwhile {
  Chain chain;
  Knot* later;
};

void* new_page() {
  return mmap(nullptr, getpagesize(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

}  // namespace

TEST_CASE("garbage that looks like containers") {
  for (unsigned seed = 0; seed < 50; ++seed)
    CHECK_THAT(behind<Knot>(garbage(seed).as<void>()), Catch::Contains(": incomplete, "));
}

TEST_CASE("a cycle of garbage") {
  const auto words = std::make_unique<std::array<const void*, 16>>();
  words->fill(&(*words)[8]);
  CHECK_THAT((behind<std::map<int, int>>(words.get())), Catch::Contains("(not a live object)"));
  CHECK_THAT(behind<std::list<int>>(words.get()), Catch::Contains("(not a live object)"));
  CHECK_THAT(behind<Chain>(words.get()), Catch::Contains("(not a live object)"));
  CHECK_THAT(behind<Tangle>(words.get()), Catch::Contains("(not a live object)"));
}

TEST_CASE("a container whose own methods fail") {
  for (const Chain::flaw flaw : {Chain::aborts, Chain::throws, Chain::spins}) {
    const auto chain = std::make_unique<Chain>(Chain{nullptr, flaw});
    CHECK_THAT(behind<Chain>(chain.get()),
               Catch::EndsWith("not followed (its own methods failed)"));
  }
}

TEST_CASE("memory that is unmapped before the audit, or during it") {
  void* page = new_page();
  const auto owner = numatype::make_on<UnmappedMeanwhile>(1);
  owner->chain.first = static_cast<Chain::link*>(page);
  owner->chain.does = Chain::unmaps;
  owner->later = static_cast<Knot*>(page);
  const string text = audited(*owner);
  CHECK_THAT(text, Catch::Contains("chain not followed (its own methods failed)"));
  CHECK_THAT(text, Catch::Contains("later.map not followed (unreadable memory)"));

  CHECK_THAT(behind<Knot>(page), Catch::EndsWith("it not followed (unreadable memory)"));
  CHECK(!numatype::audit(static_cast<Knot*>(page)).complete());
}

namespace {

volatile std::sig_atomic_t signals_seen = 0;

struct Bystander {
  [[nodiscard]] const long* begin() const {
    std::thread([] { std::raise(SIGSEGV); }).join();
    return nullptr;
  }
  [[nodiscard]] const long* end() const { return nullptr; }
  long unused = 0;
};

}  // namespace

TEST_CASE("the program's handler gets other threads' signals, and is put back") {
  struct sigaction own{}, earlier{}, after{};
  own.sa_handler = [](int) { signals_seen = 1; };
  sigaction(SIGSEGV, &own, &earlier);
  const bool is_complete = numatype::audit(*numatype::make_on<Bystander>(1)).complete();
  sigaction(SIGSEGV, &earlier, &after);
  CHECK(is_complete);
  CHECK(signals_seen == 1);
  CHECK(after.sa_handler == own.sa_handler);
}
