// Members that are reached through a numa<> have rewritten types, however deep.
// RUN: %numatype_cxx -fsyntax-only -Xclang -ast-dump -Xclang -ast-dump-filter=probe_ %s | FileCheck %s
#include <memory>
#include <numatype/numa.hpp>
#include <vector>

struct Leaf {
  char* text;
};
struct Node {
  Node* left;
  Node* NUMATYPE_BORROWED parent;
  std::unique_ptr<Leaf> leaf;
  std::vector<Node*> children;
};
struct Tree {
  Node* root;
  Node** buckets;
  numa<Node, 3>* far;
  int size;
};

// CHECK-LABEL: Dumping probe_chain
// CHECK: MemberExpr {{.*}} 'numa<Node,2> *' lvalue ->left
// CHECK: MemberExpr {{.*}} 'numa<Node,2> *' lvalue ->left
// CHECK: MemberExpr {{.*}} 'numa<Node,2> *' lvalue .root
Node* probe_chain(numa<Tree, 2>& tree) { return tree.root->left->left; }

// CHECK-LABEL: Dumping probe_smart_pointer
// CHECK: MemberExpr {{.*}} 'numa<char,1> *' lvalue ->text
// CHECK: MemberExpr {{.*}} 'numa<std::unique_ptr<Leaf>,1>'{{.*}} ->leaf
char* probe_smart_pointer(numa<Tree, 1>* tree) { return tree->root->leaf->text; }

// CHECK-LABEL: Dumping probe_container
// CHECK: MemberExpr {{.*}} 'numa<Node,2> *' lvalue ->left
// CHECK: MemberExpr {{.*}} 'numa<std::vector<Node *>,2>'{{.*}} ->children
// CHECK: MemberExpr {{.*}} 'numa<Node,2> **' lvalue .buckets
Node* probe_container(numa<Tree, 2>& tree) { return tree.buckets[1]->children[0]->left; }

// CHECK-LABEL: Dumping probe_own_node
// CHECK: MemberExpr {{.*}} 'numa<Node,3> *' lvalue ->left
Node* probe_own_node(numa<Tree, 2>& tree) { return tree.far->left; }

// CHECK-LABEL: Dumping probe_borrowed
// CHECK: MemberExpr {{.*}} 'Node *' lvalue ->left
Node* probe_borrowed(numa<Tree, 2>& tree) { return tree.root->parent->left; }

// CHECK-LABEL: Dumping probe_plain
// CHECK-NOT: numa<
Node* probe_plain(Tree& tree) { return tree.root->left; }
