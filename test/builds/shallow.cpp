#define NUMATYPE_SHALLOW
#include <memory>
#include <numatype.hpp>
#include <vector>

#include "../support/expect.hpp"

int main() {
  const auto numbers = std::make_unique<numa<std::vector<int>, 1>>();
  thread_numa<1> worker([&] { numbers->push_back(7); });
  worker.join();
  expect_on(numbers.get(), 1, "the outer object");
  expect_ordinary(numbers->data(), "what it owns");
  return finish();
}
