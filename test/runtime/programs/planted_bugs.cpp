// Has a data race and then a use after free, both in memory that would be placed.
#include <cstdio>
#include <numatype/abi.hpp>
#include <numatype/threads.hpp>

int main() {
  void* memory = numatype_abi1_new(sizeof(int), numatype_abi1_node(1));
  volatile int* counter = new (memory) int(0);
  thread_numa<1> other([=] { *counter = 1; });
  *counter = 2;
  other.join();
  ::operator delete(memory);
  std::printf("%d\n", *counter);
}
