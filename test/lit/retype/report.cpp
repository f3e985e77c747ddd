// The report names each numa<>, its rewritten members, and the allocations that follow it.
// RUN: %verify -fplugin-arg-numatype-report
#include <numatype/numa.hpp>
#include <string>
#include <vector>

std::vector<int> history;

struct Label {
  char* text;  // expected-remark {{Label::text: char* -> numa<char,2>*}}
};

struct Node {
  int key;
  Node* left;  // expected-remark {{Node::left: Node* -> numa<Node,2>*}}
  Node* NUMATYPE_BORROWED parent;
  Label label;  // expected-remark {{Node::label: Label -> numa<Label,2>}}
};

Node* make_node() { return new Node(); }  // expected-remark {{this allocation follows numa<Tree,2>}}
int* unrelated() { return new int(); }

struct Tree {
  Node* root;        // expected-remark {{Tree::root: Node* -> numa<Node,2>*}}
  std::string name;  // expected-remark {{Tree::name: std::string -> numa<std::string,2>}}

  void plant() {
    root = make_node();
    name.append("tree");  // expected-remark {{this allocation follows numa<Tree,2>}}
    history.push_back(1);
  }
};

void grow(numa<Tree, 2>& tree) {
  tree.root->left = new Node();  // expected-remark {{numa<Tree,2> is on node 2}} expected-remark {{this allocation follows numa<Tree,2>}}
}
