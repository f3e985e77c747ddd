// A local is built for the one root that it ends up in.
// RUN: %run_everywhere
#include <memory>
#include <show.hpp>
#include <sstream>
#include <string>
#include <vector>

struct Link {
  Link* next = nullptr;
};
struct Row {
  std::string text;
};
struct Table {
  std::vector<int> cells;
  std::vector<Row> rows;
  std::vector<Link*> links;
  std::shared_ptr<Link> shared;
  Link* head = nullptr;
  Link* NUMATYPE_BORROWED peer = nullptr;
};

void build(Table& table) {
  std::vector<int> cells;
  cells.resize(10);
  table.cells.swap(cells);

  Row row;
  row.text = std::string(40, 'r');
  table.rows.push_back(std::move(row));

  std::istringstream in(std::string(40, 'l'));
  std::string line;
  std::getline(in, line);
  table.rows.push_back({std::move(line)});

  auto* link = new Link();
  table.links.push_back(link);

  const auto shared = std::make_shared<Link>();
  table.shared = shared;
}

void chain(Table* table) {
  Link* last = nullptr;
  for (int i = 0; i < 2; ++i) {
    Link* link = new Link();
    if (last) {
      last->next = link;
    } else {
      table->head = link;
    }
    last = link;
  }
}

void two_roots(Table* first, Table* second) {
  Link* link = new Link();
  first->head = link;
  second->head = link;
}

void changed_root(Table* table, Table* other) {
  Link* link = new Link();
  table = other;
  table->head = link;
}

void borrowed(Table* table) {
  Link* link = new Link();
  table->peer = link;
}

int main() {
  Table* table = new numa<Table, 1>();
  Table* other = new numa<Table, 2>();
  build(*table);
  show("swapped", table->cells.data());         // CHECK: swapped: node 1
  show("member", table->rows[0].text.data());   // CHECK: member: node 1
  show("filled", table->rows[1].text.data());   // CHECK: filled: node 1
  show("pushed", table->links[0]);              // CHECK: pushed: node 1
  show("shared", table->shared.get());          // CHECK: shared: node 1
  chain(table);
  show("first", table->head);         // CHECK: first: node 1
  show("second", table->head->next);  // CHECK: second: node 1
  two_roots(table, other);
  show("two roots", table->head);  // CHECK: two roots: ordinary
  changed_root(table, other);
  show("changed root", other->head);  // CHECK: changed root: ordinary
  borrowed(table);
  show("borrowed", table->peer);  // CHECK: borrowed: ordinary
}
