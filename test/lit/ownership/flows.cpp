// Each value of a local goes to its own keeper, through other locals and aliases.
// RUN: %run_everywhere
#include <algorithm>
#include <iterator>
#include <map>
#include <memory>
#include <show.hpp>
#include <string>
#include <utility>
#include <vector>

struct Link {
  Link* next = nullptr;
};
struct Table {
  Link* head = nullptr;
  std::string name;
  std::vector<std::string> rows;
  std::map<int, std::string> by_key;
  std::shared_ptr<Link> shared;
};

void reused(Table& left, Table& right) {
  Link* link = new Link();
  left.head = link;
  link = new Link();
  right.head = link;
}

void appended(Link* last) {
  Link* link = new Link();
  while (last->next != nullptr) last = last->next;
  last->next = link;
}

void each(std::vector<std::unique_ptr<Table>>& tables) {
  for (auto& table : tables) {
    std::puts("anything may have happened");
    std::string row(40, 'r');
    std::pair<std::string, int> wrapped{std::move(row), 0};
    table->rows.push_back(std::move(wrapped.first));
  }
}

std::pair<std::string, int> parse() { return {std::string(40, 'p'), 0}; }

struct Builder {
  std::string text;
  void add() { text.append(40, 'b'); }
  std::string finish() { return std::move(text); }
};

void indirect(Table& table) {
  auto [name, number] = parse();
  table.name = std::move(name);

  std::vector<std::string> looped{1, std::string(40, 'l')};
  for (std::string& row : looped) table.rows.push_back(std::move(row));

  std::vector<std::string> ranged{1, std::string(40, 'r')};
  std::move(ranged.begin(), ranged.end(), std::back_inserter(table.rows));

  Builder builder;
  builder.add();
  table.rows.push_back(builder.finish());

  std::vector<std::string> inserted{1, std::string(40, 'i')};
  table.rows.insert(table.rows.end(), std::make_move_iterator(inserted.begin()),
                    std::make_move_iterator(inserted.end()));

  const auto boxed = std::make_unique<std::string>(40, 'x');
  table.rows.push_back(std::move(*boxed));

  std::string early(40, 'e');
  auto [entry, is_new] = table.by_key.try_emplace(1);
  entry->second = std::move(early);

  std::string grown;
  const auto grow = [&] { grown.append(40, 'g'); };
  grow();
  table.rows.push_back(std::move(grown));
}

int main() {
  std::vector<std::unique_ptr<Table>> tables;
  for (const int node : {1, 2}) tables.push_back(numatype::make_on<Table>(node));
  Table &left = *tables[0], &right = *tables[1];

  reused(left, right);
  show("first value", left.head);    // CHECK: first value: node 1
  show("second value", right.head);  // CHECK: second value: node 2
  appended(left.head);
  show("after a walk", left.head->next);  // CHECK: after a walk: node 1
  each(tables);
  show("element", left.rows[0].data());   // CHECK: element: node 1
  show("element", right.rows[0].data());  // CHECK: element: node 2

  right.rows.clear();
  indirect(right);
  show("binding", right.name.data());  // CHECK: binding: node 2
  for (const std::string& row : right.rows) show("row", row.data());  // CHECK-COUNT-6: row: node 2

  show("entry", right.by_key[1].data());  // CHECK: entry: node 2

  static std::weak_ptr<Link> watcher;
  auto watched = std::make_shared<Link>();
  watcher = watched;
  left.shared = std::move(watched);
  show("watched", left.shared.get());  // CHECK: watched: node 1

  const auto observed = std::make_unique<Link>();
  left.head = observed.get();
  show("observed", observed.get());  // CHECK: observed: ordinary
  const auto aliased = std::make_shared<Link>();
  Link* alias = &*aliased;
  left.head = alias;
  show("aliased", alias);  // CHECK: aliased: ordinary
}
