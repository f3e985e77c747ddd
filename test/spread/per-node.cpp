#include <atomic>
#include <iterator>
#include <map>
#include <memory>
#include <mutex>
#include <stdexcept>

#include "nodes.hpp"

using numatype::node_count;
using numatype::per_node;
using numatype::physical_node;

namespace {

/// Neither copyable nor movable.
struct Pool {
  Pool(std::string given, std::size_t size) : name(std::move(given)), bytes(size, 'b') {}
  void add(int key) { entries[key].assign(100, 'e'); }

  std::mutex lock;
  std::string name;
  std::vector<char> bytes;
  std::map<int, std::string> entries;
};

void expect_pool_on(const Pool& pool, int k) {
  expect_on(&pool, k, "the element");
  expect_on(pool.name.data(), k, "what it was given");
  expect_on(&pool.bytes.back(), k, "what its constructor made");
  for (const auto& entry : pool.entries) expect_on(entry.second.data(), k, "what it grew by");
}

void check_elements() {
  per_node<Pool> pools(std::string(100, 'n'), 1 << 20);
  expect(pools.size() == static_cast<std::size_t>(node_count()), "one for each node");
  expect(std::distance(pools.begin(), pools.end()) == node_count(), "iterators reach them all");
  int next = 0;
  for (Pool& pool : pools) {
    expect(&pool == &pools.on(next++), "in the order of their nodes");
    expect(pool.name == std::string(100, 'n'), "no argument is moved from");
    pool.add(1);
  }
  wherever_it_moves(0, [&] {
    for (int k = 0; k < node_count(); ++k) {
      expect_pool_on(std::as_const(pools).on(k), k);
      run_on(k, [&] { expect(&pools.local() == &pools.on(k), "a pinned thread has its own"); });
      expect(numatype::stats().resident_bytes(k, physical_node(k)) >= 1 << 20, "stats counts it");
    }
    expect_audit_passes(pools, pools.size() << 20, "audit finds each in place");
  });
}

void check_nearest() {
  const per_node<long> counts(7);
  wherever_it_moves(node_count(), [&] {
    std::set<int> served;
    for (int k = 0; k < node_count(); ++k) served.insert(physical_node(k));
    for (int k = 0; k < logical_nodes; ++k) {
      expect(counts.on(k) == 7, "every logical node has an element");
      if (served.count(physical_node(k)) != 0)
        expect_physical(&counts.on(k), physical_node(k), "further nodes share the nearest");
    }
    on_each_cpu([&](int physical) {
      if (served.count(physical) != 0)
        expect_physical(&counts.local(), physical, "an unpinned thread has the nearest");
    });
  });
  for (const int k : {-1, logical_nodes}) {
    expect_throws<std::out_of_range>([&] { (void)counts.on(k); }, "per_node::on", "a bad node");
  }
}

void check_counters() {
  per_node<std::atomic<long>> counters;
  for (int k = 0; k < 6; ++k) run_on(k, [&] { ++counters.local(); });
  long sum = 0;
  for (const auto& counter : std::as_const(counters)) sum += counter;
  expect(per_node<std::vector<int>>({1, 2, 3}).local().size() == 3, "a value in braces");
  expect(sum == 6, "counters start at zero, and lose nothing");
}

struct Fragile {
  Fragile(int& alive, int limit) : alive_(alive) {
    if (alive == limit) throw std::runtime_error("too many");
    ++alive;
  }
  Fragile(const Fragile&) = delete;
  ~Fragile() { --alive_; }
  int& alive_;
};

void check_lifetimes() {
  int alive = 0;
  expect_throws<std::runtime_error>([&] { per_node<Fragile>(alive, node_count() - 1); }, "too many",
                                    "a constructor's exception passes");
  expect(alive == 0, "and those before it are destroyed");
  {
    per_node<Fragile> first(alive, -1), second(alive, -1);
    const Fragile* kept = &first.on(0);
    second = std::move(first);
    expect(alive == node_count() && &second.on(0) == kept, "a move keeps the elements");
  }
  expect(alive == 0, "each is destroyed once");
}

struct Holder {
  per_node<std::string> names{100, 'n'};
};

void check_as_member() {
  const auto holder = numatype::make_on<Holder>(7);
  for (int k = 0; k < node_count(); ++k) {
    expect_on(holder->names.on(k).data(), k, "a placed holder has no say");
  }
  expect_audit_passes(*holder, 100, "nor in an audit");

  static std::string elsewhere(5000, 'e');
  holder->names.on(0).swap(elsewhere);
#ifndef REHOMES
  expect(numatype::audit(*holder).misplaced_bytes() > 5000, "audit sees what was moved in");
#endif
}

}  // namespace

int main() {
  check_elements();
  check_nearest();
  check_counters();
  check_lifetimes();
  check_as_member();
  return finish();
}
