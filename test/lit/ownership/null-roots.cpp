// An owner that turns out to be null defers to the caller's, inlined or not.
// RUN: %run
#include <show.hpp>

struct Link {
  Link* next = nullptr;
};

[[gnu::noinline]] Link* after(Link* tail) {
  Link* fresh = new Link();
  if (tail == nullptr) return fresh;
  tail->next = fresh;
  return fresh;
}

struct Queue {
  Link* tail = nullptr;
  [[gnu::noinline]] void push() { tail = after(tail); }
};

int main() {
  Queue* queue = new numa<Queue, 1>();
  queue->push();
  show("first", queue->tail);  // CHECK: first: node 1
  queue->push();
  show("second", queue->tail);  // CHECK: second: node 1
}
