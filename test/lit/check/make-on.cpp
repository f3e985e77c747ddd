// What make_on returns is checked as a numa<> is.
// RUN: %verify
#include <memory>
#include <numatype.hpp>
#include <string>

struct Node {};
struct Table {
  std::string name;
  Node* head = nullptr;
  std::unique_ptr<Node> owned;
};

using numatype::make_on;
std::string global;
int choose();
int next_node;
void advance() { ++next_node; }

void constant_nodes() {
  const auto near = make_on<Table>(0), same = make_on<Table>(0);
  std::unique_ptr<Table> far = make_on<Table>(1);
  NUMATYPE_ASSERT_NODE(far->head, 1);
  near->head = same->head;
  near->head = far->head;             // expected-warning {{on node 1 into a member on node 0}}
  near->owned = make_on<Node>(1);     // expected-warning {{cross-node-store}}
  near->name = std::move(far->name);  // expected-warning {{on node 1 into an object on node 0}}
  (void)make_on<Table>(2, std::move(*far));  // expected-warning {{on node 1 into an object on node 2}}

  auto changed = make_on<Table>(1);
  changed = make_on<Table>(0);
  near->head = changed->head;
}

void chosen_nodes(int node) {
  const auto table = make_on<Table>(node), other = make_on<Table>(choose());
  table->head = other->head;
  table->name = std::move(other->name);
  table->name = std::move(global);  // expected-warning {{ordinary heap into an object on a node that is chosen at run time}}

  std::string early(40, 'e');
  (void)make_on<Table>(node, std::move(early));

  std::string called(40, 'c');
  (void)make_on<Table>(choose(), std::move(called));  // expected-warning {{moved-in-memory}}

  std::string changed(40, 'c');
  ++node;
  (void)make_on<Table>(node, std::move(changed));  // expected-warning {{moved-in-memory}}

  std::string before(40, 'b');
  const int later = choose();
  (void)make_on<Table>(later, std::move(before));  // expected-warning {{moved-in-memory}}

  std::string advanced(40, 'a');
  advance();
  (void)make_on<Table>(next_node, std::move(advanced));  // expected-warning {{moved-in-memory}}

  int aliased = 0;
  int* alias = &aliased;
  std::string unseen(40, 'u');
  *alias = 1;
  (void)make_on<Table>(aliased, std::move(unseen));  // expected-warning {{moved-in-memory}}

  {
    const numatype::scope on{choose()};
    std::string scoped(40, 's');
    (void)make_on<Table>(choose(), std::move(scoped));
  }

  std::string unplaced(40, 'u');
  (void)make_on<Table>(numatype::ordinary, std::move(unplaced));
}
