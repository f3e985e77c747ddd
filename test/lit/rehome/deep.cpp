// A class that holds vectors of itself is followed only so far, and so cannot overflow the stack.
// RUN: %run_everywhere
#include "Inputs/elsewhere.hpp"

struct Chain {
  std::vector<Chain> next;
};

int main() {
  Chain&& first = ordinary([] { return Chain(); });
  Chain* link = &first;
  for (int i = 0; i < 1'000'000; ++i) link = &link->next.emplace_back();

  int rehomed = 0, length = 0;
  for (link = &placed<Chain>(1, std::move(first)); !link->next.empty(); link = &link->next[0]) {
    rehomed += numatype::node_of(link->next.data()) == 1;
    ++length;
  }
  std::printf("%d of %d\n", rehomed, length);  // CHECK: {{^}}65 of 1000000
}
