// Code generation folds marked code wherever it folded that code unmarked.
// RUN: %run
#include <cstdio>

struct Counter {
  int* cell = nullptr;
  constexpr void set(int value) {
    int* fresh = new int(value);
    cell = fresh;
  }
  constexpr Counter& self() { return *this; }
  constexpr void keep(int* given) { cell = given; }
  constexpr ~Counter() { delete cell; }
};

constexpr int counted(int value) {
  Counter first, second;
  first.set(value);
  second.self().keep(new int(0));
  return *first.cell + *second.cell;
}

int main() {
  const int* array = new int[counted(2)]{4, 5};
  std::printf("%d\n", array[1]);  // CHECK: 5
  delete[] array;
}
