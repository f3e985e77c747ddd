// A move that the standard library makes on the program's behalf counts too.
// RUN: %run_everywhere
#include <algorithm>
#include <deque>
#include <list>
#include <map>
#include <optional>
#include <queue>
#include <set>
#include <tuple>
#include <unordered_map>
#include <variant>

#include "Inputs/elsewhere.hpp"

using std::string;

struct Shard {
  std::vector<string> vector;
  std::deque<string> deque;
  std::queue<string> queue;
  std::list<string> list;
  std::set<string> set;
  std::map<string, string> map;
  std::unordered_map<string, std::vector<int>> hash;
  std::optional<string> optional;
  std::pair<string, int> pair;
  std::tuple<int, string> tuple;
  std::variant<int, string> variant;
};

void fill(Shard& shard) {
  shard.vector.push_back(ordinary_text());
  shard.vector.emplace_back(ordinary_text());
  shard.vector.insert(shard.vector.begin(), ordinary_text());
  std::ranges::move(ordinary([] { return std::vector{long_text()}; }),
                    std::back_inserter(shard.vector));
  for (const string& each : shard.vector) show("vector", each.data());

  shard.deque.push_front(ordinary_text());
  show("deque", shard.deque.front().data());
  shard.queue.push(ordinary_text());
  show("queue", shard.queue.front().data());
  shard.list.push_back(ordinary_text());
  show("list", shard.list.front().data());
  show("set", shard.set.insert(ordinary_text()).first->data());

  const auto entry = shard.map.emplace(ordinary_text(), ordinary_text()).first;
  show("key", entry->first.data());
  show("value", entry->second.data());
  show("assigned", shard.map.insert_or_assign(long_text(), ordinary_text()).first->second.data());
  show("inserted", shard.map.insert_or_assign("new", ordinary_text()).first->second.data());
  shard.hash[ordinary_text()] = ordinary_numbers();
  show("key", shard.hash.begin()->first.data());
  show("value", shard.hash.begin()->second.data());

  shard.optional = ordinary([] { return std::optional(long_text()); });
  show("optional", shard.optional->data());
  shard.pair = ordinary([] { return std::pair(long_text(), 1); });
  show("pair", shard.pair.first.data());
  shard.tuple = ordinary([] { return std::tuple(1, long_text()); });
  show("tuple", std::get<1>(shard.tuple).data());
  shard.variant = ordinary_text();
  show("variant", std::get<1>(shard.variant).data());
}

int main() {
  fill(placed<Shard>(1));  // CHECK-COUNT-18: : node 1
  fill(*new Shard);        // CHECK-COUNT-18: : ordinary
}
