// A jump may pass the declaration of a trivial numa<>, as it may that of its T.
// RUN: %run
#include <show.hpp>

struct List {
  int* head;
};

int jump(int where) {
  switch (where) {
    case 0:
      numa<List, 1> list;
      [[fallthrough]];
    default:
      list.head = new int(where);
      show("typed store", list.head);
      return *list.head;
  }
}

int main() {
  std::printf("%d\n", jump(0) + jump(5));
  // CHECK-COUNT-2: typed store: node 1
  // CHECK: 5
}
