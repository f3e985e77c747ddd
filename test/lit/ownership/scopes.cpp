// The innermost of the caller's owner and the enclosing scope, whether inlined or not.
// RUN: %run_everywhere
#include <show.hpp>
#include <stdexcept>
#include <vector>

struct Server {
  int* member = nullptr;
  std::vector<int> cells;

  void start() {
    show("before", new int());
    {
      const numatype::scope on{3};
      int* inside = new int();
      show("inside", inside);
      member = new int();
      cells.push_back(1);
    }
    show("after", new int());
  }

  void choose(int choice) {
    switch (choice) {
      default:
        const auto& on = numatype::scope{2};
        show("after a label", new int());
        (void)on;
    }
  }

  void fail() {
    cells.resize(100);
    throw std::runtime_error("a message that is too long for a string's own buffer");
  }
};

int main() {
  Server* placed = new numa<Server, 1>();
  placed->start();
  // CHECK: before: node 1
  // CHECK: inside: node 3
  // CHECK: after: node 1
  show("member", placed->member);  // CHECK: member: node 1
  placed->choose(0);  // CHECK: after a label: node 2

  auto* plain = new Server();
  plain->start();
  // CHECK: before: ordinary
  // CHECK: inside: node 3
  // CHECK: after: ordinary
  show("plain member", plain->cells.data());  // CHECK: plain member: ordinary

  const numatype::scope on{2};
  Server local;
  local.start();
  // CHECK: before: node 2
  // CHECK: inside: node 3
  // CHECK: after: node 2
  try {
    placed->fail();
  } catch (const std::runtime_error&) {
    show("caught", new int());  // CHECK: caught: node 2
  }
}
