// Prints the kernel's node for logical node 1's thread, and for its data before and after a remap.
#include <sched.h>

#include <cstdio>
#include <numatype.hpp>
#include <vector>

#include "../runtime/kernel.hpp"

int main() {
  const auto data = numatype::make_on<std::vector<char>>(1, 1 << 20, 'x');
  unsigned thread = 0;
  thread_numa<1>([&] { getcpu(nullptr, &thread); }).join();
  const bool is_bound = kernel::policy_of(data->data()) == MPOL_BIND;
  const int before = kernel::node_of(data->data());
  numatype::remap(1, 3);
  if (!is_bound) return std::printf("thread %u, unbound\n", thread) < 0;
  std::printf("thread %u, data %d, then %d\n", thread, before, kernel::node_of(data->data()));
}
