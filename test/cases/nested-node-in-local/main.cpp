// A member that names its own node sits inside a local placed on another. Its neighbours on both
// sides still follow the local.
#include <vector>

#include "../../support/check.hpp"
#include "numatype.hpp"

using Column = std::vector<int>;

struct InTheMiddle {
  Column before;
  numa<Column, 2> mirror;
  Column after;
  void add(int value) {
    before.push_back(value);
    mirror.push_back(value);
    after.push_back(value);
  }
};

// The member has the same address as the object around it.
struct AtTheFront {
  numa<Column, 2> mirror;
  Column after;
  void add(int value) {
    mirror.push_back(value);
    after.push_back(value);
  }
};

int main() {
  numa<InTheMiddle, 1> middle;
  numa<AtTheFront, 3> front;
  for (int i = 0; i < 100; ++i) {
    middle.add(i);
    front.add(i);
  }
  expect(middle.before.size() == 100 && middle.after == middle.before, "middle");
  expect(front.mirror.size() == 100 && front.after == middle.before, "front");
  expect_on(middle.before.data(), 1, "member before");
  expect_on(middle.mirror.data(), 2, "nested member");
  expect_on(middle.after.data(), 1, "member after");
  expect_on(front.mirror.data(), 2, "nested first member");
  expect_on(front.after.data(), 3, "member after a nested first member");
  return finish();
}
