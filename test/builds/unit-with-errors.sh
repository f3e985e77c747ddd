#!/usr/bin/env bash
# A unit that has errors gets the user's errors, and nothing else.
source "$(dirname "$0")/../support/scratch.sh"

cat >broken.cpp <<'END'
#include <numatype.hpp>
struct Incomplete;
struct Node { Node* next; Missing payload; Incomplete part; };
struct List {
  Node* head;
  void grow() { head = new Node{head, undeclared()}; head->next = new Unknown; }
};
int main() {
  auto* list = new numa<List, 1>();
  list->grow(1, 2);
  list->head = new Node(
}
END
expect_failure 'error:' "$CXX" -std=c++20 -c -I"$include_dir" -DNUMATYPE_SHALLOW broken.cpp
mv failure.log without-plugin.log
expect_failure 'error:' "$CXX" -std=c++20 -c "${cflags[@]}" broken.cpp
diff without-plugin.log failure.log
