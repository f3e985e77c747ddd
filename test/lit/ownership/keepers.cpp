// An argument is built for its keeper, however far down that is.
// RUN: %run_everywhere
#include <atomic>
#include <memory>
#include <show.hpp>
#include <string>
#include <tuple>
#include <vector>

struct Link {
  Link* next = nullptr;
};
struct Bag {
  Link* head = nullptr;
  std::string name;
  std::vector<std::string> names;
  std::vector<int> cells;
};

void third(Bag& bag, Link* link) { bag.head = link; }
void second(Link* link, Bag* bag) { third(*bag, link); }
void first(Bag& bag, Link* link) { second(link, &bag); }

void pong(Bag& bag, Link* link, int left);
void ping(Bag& bag, Link* link, int left) {
  if (left == 0) return third(bag, link);
  pong(bag, link, left - 1);
}
void pong(Bag& bag, Link* link, int left) { ping(bag, link, left); }

struct Entry {
  Entry(Bag& bag, std::string name) { bag.names.push_back(std::move(name)); }
};

struct Facade {
  Bag* bag;
  void add(std::string name) { bag->names.push_back(std::move(name)); }
  Bag& target() { return *bag; }
};

void take(Bag& bag, std::vector<int>& cells) { bag.cells.swap(cells); }
Link* same(Link* link) { return link; }

template <class Sink>
void produce(Sink&& sink) {
  sink(new Link());
}

std::tuple<std::string, bool, std::vector<int>> load() {
  return {std::string(40, 'l'), true, std::vector<int>(9)};
}

int main() {
  Bag& bag = *new numa<Bag, 1>();
  Bag& other = *new numa<Bag, 2>();
  first(bag, new Link());
  show("three calls", bag.head);  // CHECK: three calls: node 1
  ping(bag, new Link(), 2);
  show("recursion", bag.head);  // CHECK: recursion: node 1
  pong(other, new Link(), 2);
  show("its other half", other.head);  // CHECK: its other half: node 2

  std::vector<Bag*> bags{&bag, &other};
  first(*bags[1], new Link());
  show("computed keeper", other.head);  // CHECK: computed keeper: node 2

  Entry(bag, std::string(40, 'c'));
  show("constructor", bag.names.back().data());  // CHECK: constructor: node 1

  Facade& facade = *new Facade{&other};
  facade.add(std::string(40, 'f'));
  show("behind a member", other.names.back().data());  // CHECK: behind a member: node 2
  facade.target().name = std::string(40, 'a');
  show("accessor", other.name.data());  // CHECK: accessor: node 2

  std::vector<int> cells(9);
  take(bag, cells);
  show("swapped", bag.cells.data());  // CHECK: swapped: node 1
  Link* passed = new Link();
  bag.head = same(passed);
  show("returned", passed);  // CHECK: returned: node 1

  const auto push = [&](Link* link) { other.head = link; };
  push(new Link());
  show("captured", other.head);  // CHECK: captured: node 2
  produce(push);
  show("passed lambda", other.head);  // CHECK: passed lambda: node 2
  [to = &bag](auto* link) { to->head = link; }(new Link());
  show("generic", bag.head);  // CHECK: generic: node 1

  std::atomic_ref(bag.head).store(new Link());
  show("atomic_ref", bag.head);  // CHECK: atomic_ref: node 1

  bool found = false;
  std::tie(bag.name, found, bag.cells) = load();
  show("tie", bag.name.data());   // CHECK: tie: node 1
  show("tie", bag.cells.data());  // CHECK: tie: node 1
  std::tie(bag.name, other.name) = std::pair(std::string(90, 'a'), std::string(90, 'b'));
  show("tied apart", bag.name.data());    // CHECK: tied apart: node 1
  show("tied apart", other.name.data());  // CHECK: tied apart: node 2
}
