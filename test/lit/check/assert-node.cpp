// RUN: %verify
// Without the plugin it checks nothing.
// RUN: %cxx -DNUMATYPE_SHALLOW -fsyntax-only -Wall -Werror %s
#include <numatype/numa.hpp>

struct Node {
  Node* left;
  Node* NUMATYPE_BORROWED parent;
};
struct Tree {
  Node* root;
};

void assertions(numa<Tree, 2>& tree, numa<Tree, numatype::interleaved>* shared, Tree& plain) {
  NUMATYPE_ASSERT_NODE(tree, 2);
  NUMATYPE_ASSERT_NODE(tree.root->left->left, 2);
  NUMATYPE_ASSERT_NODE(*tree.root, 2);
  NUMATYPE_ASSERT_NODE(shared->root, numatype::interleaved);
  NUMATYPE_ASSERT_NODE(tree.root->left, 1);  // expected-error {{'numa<Node,2>*' is on node 2, not on node 1}}
  NUMATYPE_ASSERT_NODE(tree.root->parent, 2);  // expected-error {{is on no known node}}
  NUMATYPE_ASSERT_NODE(plain.root, 0);         // expected-error {{'Node*' is on no known node}}
}

template <int K>
void in_template(numa<Tree, K>& tree) {
  NUMATYPE_ASSERT_NODE(tree.root, 0);  // expected-error {{is on node 3}}
}
template void in_template(numa<Tree, 0>&);
template void in_template(numa<Tree, 3>&);

extern numa<Tree, 1> global;
NUMATYPE_ASSERT_NODE(global.root->left, 1);
NUMATYPE_ASSERT_NODE(global.root, 2);  // expected-error {{is on node 1, not on node 2}}
struct Forest {
  NUMATYPE_ASSERT_NODE(global.root, 3);  // expected-error {{not on node 3}}
};
