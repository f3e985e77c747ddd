// The warnings know which of the standard library's calls keep memory, and which copy it.
// RUN: %verify
#include <map>
#include <memory>
#include <numatype/numa.hpp>
#include <utility>
#include <vector>

struct Node {};
struct List {
  Node* head;
  std::unique_ptr<Node> owned;
  std::vector<int> keys;
  std::vector<Node*> nodes;
  std::map<int, int> counts;
};

void copy(numa<List, 0>& near, numa<List, 1>& far) {
  near.keys.insert(near.keys.end(), far.keys.data(), far.keys.data() + 1);
  near.owned = std::make_unique<numa<Node, 0>>();
}

void keep(numa<List, 0>& near, numa<List, 1>& far) {
  near.nodes.push_back(far.head);                  // expected-warning {{cross-node-store}}
  near.owned = std::make_unique<numa<Node, 1>>();  // expected-warning {{cross-node-store}}
  near.head = std::exchange(far.head, nullptr);    // expected-warning {{cross-node-store}}
  near.counts.insert(far.counts.extract(1));       // expected-warning {{splicing}}
}
