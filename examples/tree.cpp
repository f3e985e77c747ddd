// One unmodified tree, built twice from node 0: as a plain Tree and as a numa<Tree, 2>.
#include <iostream>
#include <map>
#include <memory>
#include <numatype.hpp>
#include <string>

struct Tree {
  struct Node {
    int key;
    std::string value;
    std::unique_ptr<Node> left, right;
  };
  std::unique_ptr<Node> root;

  void insert(int key) {
    std::unique_ptr<Node>* link = &root;
    while (*link) link = key < (*link)->key ? &(*link)->left : &(*link)->right;
    link->reset(new Node{key, std::string(100, 'v'), nullptr, nullptr});
  }
};

using Census = std::map<std::string, int>;

void count_block(void* block, Census& census) {
  const auto logical = numatype::node_of(block);
  ++census[(logical ? "logical node " + std::to_string(*logical) : "the ordinary heap") +
           ", physical node " + std::to_string(get_numa_node_id(block))];
}

void count_subtree(Tree::Node* node, Census& census) {
  if (node == nullptr) return;
  count_block(node, census);
  count_block(node->value.data(), census);
  count_subtree(node->left.get(), census);
  count_subtree(node->right.get(), census);
}

void fill_and_report(const char* name, Tree& tree) {
  for (int i = 0; i < 1000; ++i) tree.insert(i * 37 % 1000);

  Census census;
  count_subtree(tree.root.get(), census);
  for (const auto& [place, blocks] : census)
    std::cout << name << ": " << blocks << " blocks on " << place << '\n';
}

int main() {
  thread_numa<0> builder([] {
    fill_and_report("Tree", *std::make_unique<Tree>());
    fill_and_report("numa<Tree, 2>", *std::make_unique<numa<Tree, 2>>());
  });
  builder.join();
}
