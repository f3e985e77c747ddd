// Looking for a badge reads nothing outside the override's own page.
// REQUIRES: x86-64
// RUN: %run
#include <sys/mman.h>

#include <show.hpp>

struct Shape {
  int* points = nullptr;
  virtual void grow() { points = new int; }
};

[[gnu::noinline]] void grow(Shape& shape) { shape.grow(); }

int main() {
  Shape* shape = new numa<Shape, 1>();
  constexpr int page = 4096;
  char* code = static_cast<char*>(mmap(nullptr, 3 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) + page;
  mprotect(code, page, PROT_READ | PROT_WRITE | PROT_EXEC);
  __builtin_memset(code, /*ret=*/0xc3, page);

  void* table[1];
  void** const pointer = table;
  __builtin_memcpy(static_cast<void*>(shape), &pointer, sizeof pointer);
  for (int offset = 0; offset < page; ++offset) {
    table[0] = code + offset;
    asm volatile("" ::: "memory");
    grow(*shape);
  }
  show("untouched", shape->points);  // CHECK: untouched: ordinary
}
