// A class's own operator new and operator delete stay paired: its operator delete never receives
// memory that its operator new did not return.
#include <cstddef>
#include <cstdlib>
#include <vector>

#include "../../support/check.hpp"
#include "numatype.hpp"

// Accounts for its memory, with a header in front of each object.
struct Accounted {
  struct alignas(std::max_align_t) Header {
    std::size_t size;
  };
  static inline std::size_t bytes_in_use = 0;
  static inline int blocks_in_use = 0;

  static void* operator new(std::size_t size) {
    Header* header = static_cast<Header*>(std::malloc(sizeof(Header) + size));
    header->size = size;
    bytes_in_use += size;
    ++blocks_in_use;
    return header + 1;
  }

  static void operator delete(void* address) {
    Header* header = static_cast<Header*>(address) - 1;
    bytes_in_use -= header->size;
    --blocks_in_use;
    std::free(header);
  }

  std::vector<int> rows = std::vector<int>(50, 1);
};

struct Owner {
  Accounted* child = new Accounted();
  ~Owner() { delete child; }
};

int main() {
  numa<Accounted, 1>* placed = new numa<Accounted, 1>();
  Accounted* plain = new numa<Accounted, 2>();
  numa<Owner, 3>* owner = new numa<Owner, 3>();
  expect_on(placed, 1, "object");
  expect_on(placed->rows.data(), 1, "object's buffer");
  expect_on(plain, 2, "object held as T*");
  expect_on(owner->child, 3, "owned object");
  expect_on(owner->child->rows.data(), 3, "owned object's buffer");
  delete placed;
  delete plain;
  delete owner;
  expect(Accounted::bytes_in_use == 0 && Accounted::blocks_in_use == 0, "accounts balance");
  return finish();
}
