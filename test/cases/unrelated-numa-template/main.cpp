// Another library's template that happens to be called numa is none of ours.
#include <vector>

#include "../../support/check.hpp"
#include "numatype.hpp"

namespace other {
template <class T, int N>
struct numa {
  T value;
  explicit numa(T initial) : value(static_cast<T&&>(initial)) {}
};
}  // namespace other

int main() {
  other::numa<std::vector<int>, 2> theirs(std::vector<int>(100, 1));
  numa<std::vector<int>, 2> ours(std::vector<int>(100, 1));
  expect_on(theirs.value.data(), 0, "their buffer");
  expect_on(ours.data(), 2, "our buffer");
  return finish();
}
