// In a scope, a new value for an ordinary object goes to the scope's node. That object's own growth
// does not, and a placed destination still wins.
// RUN: %run_everywhere
#include <memory>
#include <show.hpp>
#include <string>
#include <vector>

struct Shard {
  std::vector<int> cells = std::vector<int>(9);
};

std::unique_ptr<Shard> spare;

struct Server {
  std::vector<std::unique_ptr<Shard>> shards;
  Shard* raw = nullptr;

  void open(int node) {
    const numatype::scope on{node};
    shards.push_back(std::make_unique<Shard>());
    auto named = std::make_unique<Shard>();
    shards.push_back(std::move(named));
    raw = new Shard();
    spare = std::make_unique<Shard>();
  }

  void print() const {
    show("argument", shards[0]->cells.data());
    show("local", shards[1].get());
    show("store", raw);
    show("growth", shards.data());
  }
};

int main() {
  Server* plain = new Server();
  plain->open(1);
  plain->print();
  // CHECK: argument: node 1
  // CHECK: local: node 1
  // CHECK: store: node 1
  // CHECK: growth: ordinary
  show("global", spare.get());  // CHECK: global: node 1

  Server* placed = new numa<Server, 2>();
  placed->open(1);
  placed->print();
  // CHECK: argument: node 2
  // CHECK: local: node 2
  // CHECK: store: node 2
  // CHECK: growth: node 2
}
