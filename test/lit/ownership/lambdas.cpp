// A lambda's local is built for the outer root that it ends up in, on any thread.
// RUN: %run_everywhere
#include <memory>
#include <show.hpp>
#include <string>
#include <thread>
#include <vector>

struct Shard {
  std::vector<std::string> rows;

  void fill() {
    std::thread([this] {
      std::string row(40, 't');
      rows.push_back(std::move(row));
    }).join();
  }
};

struct Router {
  Shard* shard;

  void route() {
    std::thread([this] {
      std::string row(40, 'm');
      shard->rows.push_back(std::move(row));
    }).join();
  }
};

void run() {
  auto owner = numatype::make_on<Shard>(1);
  Shard& shard = *owner;
  shard.fill();
  (new Router{&shard})->route();
  std::thread([&] {
    std::string row(40, 'r');
    shard.rows.push_back(std::move(row));
  }).join();
  std::thread([&] {
    std::string row(40, 'p');
    owner->rows.push_back(std::move(row));
  }).join();
  std::thread([copy = &shard] {
    std::string row(40, 'c');
    std::puts("anything may have happened");
    row += row;
    copy->rows.push_back(std::move(row));
  }).join();
  std::string outer(40, 'o');
  std::thread([&shard, moved = std::move(outer)]() mutable { shard.rows.push_back(std::move(moved)); }).join();
  for (const std::string& row : shard.rows) show("row", row.data());
}

int main() {
  run();                    // CHECK-COUNT-6: row: node 1
  std::thread(run).join();  // CHECK-COUNT-6: row: node 1
}
