// A vector's elements bring their own strings and vectors along, and short strings stay whole.
// RUN: %run_everywhere
#include <array>
#include <optional>
#include <tuple>

#include "Inputs/elsewhere.hpp"

struct Row {
  std::string brief = "brief", text = long_text();
  std::optional<std::string> present = long_text(), brief_present = "brief", absent;
  std::array<std::string, 2> array{"brief", long_text()};
  std::tuple<int, std::string, std::string> tuple{1, "brief", long_text()};
  std::vector<std::pair<int, std::string>> pairs{{1, "brief"}, {2, long_text()}};
  std::shared_ptr<int> shared;

  bool operator==(const Row&) const = default;
};

struct Tree {
  std::vector<Tree> children;
};

Tree tree_of(int depth) { return depth == 0 ? Tree() : Tree{{tree_of(depth - 1)}}; }

int main() {
  auto& rows = placed<std::vector<Row>>(1, ordinary([] { return std::vector<Row>(3); }));
  const Row& last = rows.back();
  for (const std::string* text :
       {&last.brief, &last.text, &*last.present, &*last.brief_present, &last.array[0],
        &last.array[1], &std::get<1>(last.tuple), &std::get<2>(last.tuple), &last.pairs[0].second,
        &last.pairs[1].second}) {
    show("text", text->data());  // CHECK-COUNT-10: text: node 1
  }
  std::printf("equal: %d\n", rows == std::vector<Row>(3));  // CHECK-NEXT: equal: 1
  rows.clear();

  auto&& pointers = ordinary([] { return std::vector<std::unique_ptr<int>>(1); });
  pointers[0] = std::make_unique<int>();
  const auto& taken = placed<std::vector<std::unique_ptr<int>>>(1, std::move(pointers));
  show("pointers", taken.data());   // CHECK: pointers: node 1
  show("pointee", taken[0].get());  // CHECK: pointee: ordinary

  const Tree& tree = placed<Tree>(2, ordinary([] { return tree_of(3); }));
  show("leaf", tree.children[0].children[0].children.data());  // CHECK: leaf: node 2
}
