// A function that descends a structure passes its owner down, and needs no guard.
// RUN: %ir -g -DONLY_TREE | FileCheck %s --check-prefix=IR --implicit-check-not=@numatype_abi1_enter
// RUN: %run
struct Node {
  int key;
  Node *left = nullptr, *right = nullptr;
};

// IR: define internal {{.*}} @_Z6insertP4Nodei.owned(ptr {{.*}}%tree, i32 {{.*}}%key, ptr [[OWNER:%[0-9]+]])
// IR: @numatype_abi1_new.gate(i64 24, ptr [[OWNER]])
[[gnu::noinline]] Node* insert(Node* tree, int key) {
  if (tree == nullptr) return new Node{key};
  if (key < tree->key) {
    tree->left = insert(tree->left, key);
  } else {
    tree->right = insert(tree->right, key);
  }
  return tree;
}

struct Tree {
  Node* root = nullptr;
  void add(int key);
  void refill(int count);
};
void Tree::add(int key) {
  if (root == nullptr) {
    root = insert(root, key);
  } else if (Node* top = root; key < top->key) {
    top->left = insert(top->left, key);
  } else {
    top->right = insert(top->right, key);
  }
}

void Tree::refill(int count) {
  root = nullptr;
  for (int key = 0; key < count; ++key) root = insert(root, key);
}

#ifndef ONLY_TREE
#include <show.hpp>

int main() {
  Tree* tree = new numa<Tree, 1>();
  for (const int key : {5, 3, 4}) tree->add(key);
  show("root", tree->root);               // CHECK: root: node 1
  show("leaf", tree->root->left->right);  // CHECK: leaf: node 1

  tree->root->right = new numa<Node, 2>(8);
  tree->add(9);
  show("graft", tree->root->right->right);  // CHECK: graft: node 2

  Node* (*volatile by_address)(Node*, int) = insert;
  show("no owner", by_address(nullptr, 0));  // CHECK: no owner: ordinary

  const numatype::scope on{3};
  Node local{0};
  insert(&local, 1);
  show("below a local", local.right);  // CHECK: below a local: node 3
}
#endif
