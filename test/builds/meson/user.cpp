#include "../../support/expect.hpp"
#include "shelf.hpp"

int main() {
  const auto shelf = numatype::make_on<Shelf>(1);
  shelf->stock();
  expect(numatype::node_of(shelf->from_new) == 1, "new in a shared library");
  expect(numatype::node_of(shelf->from_malloc) == 1, "calloc in a shared library");
  expect(count_through_facade() == 1, "a library in front of another");
  return finish();
}
