// A class's own move rehomes its strings and vectors, but not what its other members own.
// RUN: %run_everywhere
#include <array>
#include <list>

#include "Inputs/elsewhere.hpp"

struct Named {
  std::string name = long_text();
};

struct Graph : Named {
  std::vector<std::vector<int>> edges{{1, 2}, {0}};
  std::array<std::string, 2> labels{"", long_text()};
  std::list<int> order{1};
};

struct Written {
  Written() = default;
  Written(Written&& other) noexcept : text(std::move(other.text)) {}
  std::string text = long_text();
};

void show_all(const Graph& graph) {
  show("base", graph.name.data());
  show("edges", graph.edges.data());
  show("row", graph.edges[1].data());
  show("array", graph.labels[1].data());
  show("list", &graph.order.front());
}

int main() {
  show_all(*numatype::make_on<Graph>(1, ordinary([] { return Graph(); })));
  // CHECK-COUNT-4: : node 1
  // CHECK-NEXT: list: ordinary
  show_all(placed<Graph>(2) = ordinary([] { return Graph(); }));
  // CHECK-COUNT-4: : node 2
  // CHECK-NEXT: list: ordinary

  show("written", placed<Written>(1, ordinary([] { return Written(); })).text.data());
  // CHECK: written: node 1
}
