// Arrays of placed scalars and atomics have the layout of plain arrays, and are freed as such.
#include <atomic>
#include <type_traits>

#include "../../support/check.hpp"
#include "numatype.hpp"

struct Point {
  int x, y;
};

static_assert(sizeof(numa<char*, 1>) == sizeof(char*));
static_assert(std::is_trivially_copyable_v<numa<Point, 1>>);

int main() {
  char** slots = reinterpret_cast<char**>(new numa<char*, 1>[1000]);
  expect(slots[0] == nullptr && slots[999] == nullptr, "scalars start at zero");
  expect_on(&slots[999], 1, "pointer array");
  delete[] slots;

  auto* cells = reinterpret_cast<std::atomic<char*>*>(new numa<std::atomic<char*>, 2>[1000]);
  cells[999].store(nullptr);
  expect_on(&cells[999], 2, "atomic array");
  delete[] cells;
  return finish();
}
