// A C-style error handler jumps out of a method. No destructor is skipped, so the program is
// valid, and it goes on allocating afterwards.
#include <csetjmp>
#include <vector>

#include "../../support/check.hpp"
#include "numatype.hpp"

static std::jmp_buf recovery;

[[gnu::noinline]] static int* parse(int value) {
  if (value < 0) std::longjmp(recovery, 1);
  return new int(value);
}

struct Column {
  int* cells[64] = {};
  int count = 0;
  ~Column() {
    while (count) delete cells[--count];
  }

  [[gnu::noinline]] void add(int value) {
    int* cell = parse(value);
    cells[count++] = cell;
  }
};

[[gnu::noinline]] static bool try_add(Column* column, int value) {
  if (setjmp(recovery)) return false;
  column->add(value);
  return true;
}

// Ordinary later work reuses the part of the stack that the jump abandoned.
[[gnu::noinline]] static void use_the_stack() {
  volatile char scratch[4096];
  for (volatile char& byte : scratch) byte = 0x5a;
}

int main() {
  numa<Column, 2>* column = new numa<Column, 2>();
  for (int i = 0; i < 20; ++i) {
    expect(!try_add(column, -1), "bad value rejected");
    use_the_stack();
    int* plain = new int(i);
    std::vector<int> buffer(100, i);
    expect(*plain == i && buffer.back() == i, "plain memory after the jump");
    delete plain;
    expect(try_add(column, i), "good value accepted");
    expect(column->count == i + 1 && *column->cells[i] == i, "cell");
    expect_on(column->cells[i], 2, "cell added after the jump");
  }
  delete column;
  return finish();
}
