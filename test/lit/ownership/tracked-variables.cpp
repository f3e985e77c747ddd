// A variable that runs no constructor or destructor of numa<>'s still places what it owns.
// RUN: %run
#include <array>
#include <show.hpp>
#include <thread>
#include <vector>

struct List {
  int* head = nullptr;
};
struct Pool {
  std::vector<int> cells;
};

[[gnu::noinline]] const int* push(List* list) { return list->head = new int(); }
[[gnu::noinline]] const int* push(Pool* pool) { return &pool->cells.emplace_back(); }

numa<List, 1> trivial;
constinit numa<Pool, 2> constant;
thread_local numa<List, 3> per_thread;

[[gnu::noinline]] void with_placed_local(bool fail) {
  numa<List, 2> local;
  show("local", push(&local));
  if (fail) throw 0;
}

[[gnu::noinline]] void with_plain_local() {
  List locals[64];
  for (List& local : locals) {
    if (numatype::node_of(push(&local))) std::puts("a dead range is still tracked");
  }
}

struct Failing {
  Failing() { throw 0; }
};
struct Diamond : virtual Failing {
  ~Diamond() {}
};

// CHECK-NOT: dead range
int main() {
  show("trivial", push(&trivial));    // CHECK: trivial: node 1
  show("constant", push(&constant));  // CHECK: constant: node 2
  std::thread([] { show("thread", push(&per_thread)); }).join();  // CHECK: thread: node 3

  static numa<List, 0> inner;
  show("static", push(&inner));  // CHECK: static: node 0
  std::array<numa<List, 1>, 3> lists;
  show("array", push(&lists[2]));  // CHECK: array: node 1

  with_placed_local(false);  // CHECK: local: node 2
  with_plain_local();
  try {
    with_placed_local(true);  // CHECK-NEXT: local: node 2
  } catch (int) {
    with_plain_local();
  }

  alignas(Diamond) static char storage[sizeof(Diamond)];
  try {
    new (storage) numa<Diamond, 1>();
  } catch (int) {
    show("reused", push(new (storage) List()));  // CHECK-NEXT: reused: ordinary
  }
}
