// A pool that one store happens to start serves each store on that store's node.
#include "../support/expect.hpp"
#include "prebuilt/stores.hpp"

int main() {
  const auto first = numatype::make_on<pooled_store>(1);
  const auto second = numatype::make_on<pooled_store>(2);
  const auto plain = std::make_unique<pooled_store>();
  for (int round = 0; round < 3; ++round) {
    first->compact();
    expect_on(first->table, 1, "the store that started the pool");
    second->compact();
    expect_on(second->table, 2, "another store");
    expect_ordinary(run_housekeeping(), "a job for no store");
    second->compact();
    plain->compact();
    expect_ordinary(plain->table, "an ordinary store");
  }

  const auto threaded = numatype::make_on<threaded_store>(3);
  threaded->compact();
  expect_on(threaded->table, 3, "a store's own thread");

  const auto cached = numatype::make_on<cached_store>(1);
  cached->look_up();
  expect_ordinary(cached->cache, "a library's static");
  return finish();
}
