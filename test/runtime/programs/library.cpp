// A shared library that places memory, and hands it to its host to free.
#include <cstring>
#include <numatype/abi.hpp>
#include <numatype/threads.hpp>

#include "../blocks.hpp"

extern "C" char* describe_placement() {
  const void* owner = numatype_abi1_node(1);
  void* object = nullptr;
  thread_numa<1>([&] { object = numatype_abi1_new(32, owner); }).join();
  const bool placed = window_of(object) == 1;
  ::operator delete(object);

  const unsigned token = numatype_abi1_enter(owner);
  char* text = strdup(placed ? "placed" : "ordinary");
  numatype_abi1_leave(token);
  return text;
}
