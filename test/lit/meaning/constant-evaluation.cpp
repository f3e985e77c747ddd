// Marked code still evaluates as a constant, and still runs.
// RUN: %run
#include <cstdio>
#include <numatype/numa.hpp>
#include <vector>

struct Stack {
  int* top = nullptr;
  std::vector<std::vector<int>> rows;
  constexpr ~Stack() { delete top; }
  constexpr Stack& self() { return *this; }
};

constexpr int compute(int seed) {
  numa<Stack, 1> stack;
  Stack* plain = &stack;
  plain->top = new int(seed);
  plain->self().rows.push_back(std::vector<int>(40, 0));
  return *plain->top + static_cast<int>(plain->rows[0].size());
}

static_assert(compute(2) == 42);
const int folded = compute(3);

// Code generation tries to fold this temporary, and that must not draw a warning.
struct Cell {
  constexpr Cell(int* given) : value(given) {}
  int* value;
};
void fill(Stack& stack, const Cell& (*pass)(const Cell&)) { const Cell cell = pass({stack.top = new int()}); (void)cell; }

int main(int count, char** /*arguments*/) {
  constexpr int local = compute(4);
  const int array[compute(0)] = {};
  switch (count + 40) {
    case compute(1):
      std::printf("%d %d %d %zu\n", folded, local, compute(count + 4), std::size(array));
  }
  // CHECK: 43 44 45 40
}
