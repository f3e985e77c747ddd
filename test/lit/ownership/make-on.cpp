// A local that is only moved into make_on is built on that node, if the node is known by then.
// RUN: %run_everywhere
#include <memory>
#include <show.hpp>
#include <vector>

struct Table {
  std::vector<int> cells;
};

std::unique_ptr<Table> open(int node, std::vector<int> cells) {
  return numatype::make_on<Table>(node, std::move(cells));
}

struct Loader {
  long node = 3;
  std::unique_ptr<Table> load() {
    std::vector<int> cells(9);
    return numatype::make_on<Table>(static_cast<int>(node), std::move(cells));
  }
};

int main() {
  std::vector<int> constant(9);
  show("constant", numatype::make_on<Table>(1, std::move(constant))->cells.data());  // CHECK: constant: node 1

  for (int node = 0; node < 2; ++node) {
    std::vector<int> cells;
    cells.resize(9);
    show("variable", numatype::make_on<Table>(node, std::move(cells))->cells.data());
  }
  // CHECK: variable: node 0
  // CHECK: variable: node 1

  show("member", Loader().load()->cells.data());              // CHECK: member: node 3
  show("callee", open(2, std::vector<int>(9))->cells.data());  // CHECK: callee: node 2

  std::vector<int> typed(9);
  show("make_unique", std::make_unique<numa<Table, 2>>(std::move(typed))->cells.data());  // CHECK: make_unique: node 2
}
