// The least that a program can replace. It puts a header before each block, so any form of new or
// delete that bypassed it would be noticed.
#include <cstdio>
#include <cstdlib>
#include <new>

namespace {

struct alignas(16) header {
  unsigned magic = 0xfeedbeef;
};

}  // namespace

int live_objects = 0;

void* operator new(std::size_t size) {
  void* memory = std::malloc(sizeof(header) + size);
  if (memory == nullptr) throw std::bad_alloc();
  ++live_objects;
  return new (memory) header + 1;
}

void operator delete(void* object) noexcept {
  if (object == nullptr) return;
  header* front = static_cast<header*>(object) - 1;
  if (front->magic != header().magic) std::abort();
  --live_objects;
  std::free(front);
}
