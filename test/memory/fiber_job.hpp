// Work that builds its values in plain locals, to be run on any stack.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "../support/expect.hpp"

[[gnu::noinline]] inline void fill(std::vector<int>& values) { values.resize(1000); }

[[gnu::noinline]] inline void keep(const void* local) { asm volatile("" ::"r"(local) : "memory"); }

class Table {
 public:
  /// `pause` may switch to another fiber.
  void load(auto pause) {
    std::vector<int> made;
    fill(made);
    pause();
    rows = std::move(made);

    std::map<int, int> fresh;
    keep(&fresh);
    for (int i = 0; i < 10; ++i) fresh[i] = i;
    pause();
    index = std::move(fresh);
    name.assign(100, 'x');
  }

  std::vector<int> rows;
  std::map<int, int> index;
  std::string name;
};

/// `starter` is the node of the object that has started the fiber.
inline void run_job(int k, const char* stack, auto pause, int starter = numatype::ordinary) {
  const auto table = numatype::make_on<Table>(k);
  table->load(pause);
  expect_on(table->rows.data(), k, stack);
  expect_on(&*table->index.begin(), k, stack);
  expect_on(table->name.data(), k, stack);

  std::vector<int> plain;
  fill(plain);
  expect(numatype::node_of(plain.data()).value_or(numatype::ordinary) == starter, stack);

  numa<Table, 2> local;
  local.load(pause);
  expect_on(local.rows.data(), 2, stack);

  const numatype::scope on{k};
  std::vector<int> scoped;
  pause();
  fill(scoped);
  expect_on(scoped.data(), k, stack);
}
