// An argument that a function keeps in another operand is built for that one.
// RUN: %run_everywhere
#include <algorithm>
#include <memory>
#include <show.hpp>
#include <string>
#include <utility>
#include <vector>

struct Link {
  Link* next = nullptr;
};
struct Bag {
  Link* head = nullptr;
  std::vector<std::string> names;
  void keep(Link* link) { head = link; }
  bool holds(const Link* link) { return head == link; }
};

struct Handle {
  Bag* bag;
  void add(std::string name) const { bag->names.push_back(std::move(name)); }
};

void add(Bag& bag, std::string name) { bag.names.push_back(std::move(name)); }
void prepend(Bag* bag, Link* link) {
  link->next = bag->head;
  bag->head = link;
}
void inspect(Bag& /*bag*/, std::string name) { show("not kept", name.data()); }

int main() {
  Bag& bag = *new numa<Bag, 1>();
  add(bag, std::string(40, 'a'));
  show("temporary", bag.names.back().data());  // CHECK: temporary: node 1

  const Handle& handle = *new numa<Handle, 1>(&bag);
  handle.add(std::string(40, 'h'));
  show("const method", bag.names.back().data());  // CHECK: const method: node 1

  std::string local(40, 'l');
  add(bag, std::move(local));
  show("local", bag.names.back().data());  // CHECK: local: node 1

  prepend(&bag, new Link());
  show("pointer", bag.head);  // CHECK: pointer: node 1
  inspect(bag, std::string(40, 'i'));  // CHECK: not kept: ordinary

  [](Bag& into, Link* link) { into.head = link; }(bag, new Link());
  show("lambda", bag.head);  // CHECK: lambda: node 1

  Link *kept = new Link(), *compared = new Link();
  bag.keep(kept);
  bag.holds(compared);
  show("by a method", kept);  // CHECK: by a method: node 1
  show("compared", compared);  // CHECK: compared: ordinary

  (void)std::exchange(bag.head, new Link());
  show("exchange", bag.head);  // CHECK: exchange: node 1

  std::generate_n(std::back_inserter(bag.names), 1, [] { return std::string(40, 'g'); });
  show("inserter", bag.names.back().data());  // CHECK: inserter: node 1

  std::vector<std::string>(bag.names).swap(bag.names);
  show("swapped temporary", bag.names.data());  // CHECK: swapped temporary: node 1
}
