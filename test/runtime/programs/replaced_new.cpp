// Uses every form that is based on the replacement in replacement.cpp.
#include <array>
#include <cstdio>
#include <new>
#include <numatype/abi.hpp>

#include "../blocks.hpp"

extern int live_objects;

int main() {
  const int before = live_objects;
  const void* owner = numatype_abi1_node(2);
  block_on(2, 32).reset();  // Gives the thread a heap, which a shortcut could then use.

  std::array<void*, 6> objects = {numatype_abi1_new(32, owner), numatype_abi1_new_array(32, owner),
                                  numatype_abi1_new(32, nullptr), operator new[](32)};
  {
    const numatype::scope on(3);
    objects[4] = operator new(32, std::nothrow);
    objects[5] = operator new[](32);
  }
  std::printf("%d live on", live_objects - before);
  for (void* object : objects) std::printf(" %d", window_of(object));

  operator delete(objects[0], 32);
  operator delete[](objects[1], 32);
  operator delete(objects[2]);
  operator delete[](objects[3]);
  operator delete(objects[4], std::nothrow);
  operator delete[](objects[5]);
  std::printf(", then %d\n", live_objects - before);
}
