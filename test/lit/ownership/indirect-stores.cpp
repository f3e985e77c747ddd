// Stores and locals are followed through choices, lookups, captures, lists and aliases.
// RUN: %run_everywhere
#include <functional>
#include <map>
#include <memory>
#include <show.hpp>
#include <string>
#include <vector>

struct Node {
  Node *left = nullptr, *right = nullptr;
};
struct Graph {
  Node* root = nullptr;
  std::map<int, std::string> names;
  std::vector<Node*> nodes;
  std::function<const char*()> label;
};

void by_choice(Node* parent, bool less) { (less ? parent->left : parent->right) = new Node(); }

void behind_dummy(Graph& graph) {
  Node dummy;
  Node* tail = &dummy;
  for (int i = 0; i < 2; ++i) tail = tail->right = new Node();
  graph.root = dummy.right;
}

void behind_link(Graph& graph) {
  Node* head = nullptr;
  for (Node** end = &head; head == nullptr; end = &(*end)->right) *end = new Node();
  graph.root = head;
}

struct Application {
  Graph* graph;
  void grow() {
    Node* fresh = new Node();
    graph->root = fresh;
  }
  void switch_to(Graph* other) {
    Node* fresh = new Node();
    graph = other;
    graph->root = fresh;
  }
};

int main() {
  Graph& graph = *new numa<Graph, 1>();
  behind_dummy(graph);
  show("dummy head", graph.root);  // CHECK: dummy head: node 1
  behind_link(graph);
  show("pointer to head", graph.root);  // CHECK: pointer to head: node 1
  by_choice(graph.root, true);
  show("choice", graph.root->left);  // CHECK: choice: node 1

  (new Application{&graph})->grow();
  show("behind a member", graph.root);  // CHECK: behind a member: node 1
  Graph* second = new numa<Graph, 2>();
  (new numa<Application, 2>(&graph))->switch_to(second);
  show("member that changes", second->root);  // CHECK: member that changes: node 2

  graph.names.emplace(1, "").first->second = std::string(40, 'e');
  show("emplaced", graph.names[1].data());  // CHECK: emplaced: node 1
  graph.names.find(1)->second = std::string(80, 'f');
  show("found", graph.names[1].data());  // CHECK: found: node 1

  std::string text(40, 't'), borrowed(40, 'b');
  graph.label = [text = std::move(text), &borrowed] { return borrowed.empty() ? "" : text.data(); };
  show("captured", graph.label());         // CHECK: captured: node 1
  show("by reference", borrowed.data());  // CHECK: by reference: ordinary

  Node* listed = new Node();
  graph.nodes = {listed};
  show("listed", listed);  // CHECK: listed: node 1

  auto guarded = std::make_unique<Node>();
  graph.nodes.push_back(guarded.get());
  show("released", guarded.release());  // CHECK: released: node 1
}
