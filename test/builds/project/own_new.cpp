// Nothing but its operator new draws this file out of its archive.
#include <cstdlib>
#include <new>

extern int own_new_calls;

void* operator new(std::size_t size) {
  ++own_new_calls;
  return std::malloc(size);
}
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t) noexcept { std::free(block); }
