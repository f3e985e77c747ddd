// The idioms of programs that were written for NUMATyping. They include no header of libnuma.
#include "numa_nodemap.hpp"
#include "numathreads.hpp"
#include "numatype.hpp"

// Checked here, because the test's own header includes <numaif.h>.
static_assert(sizeof(&move_pages) == sizeof(&numa_available));

#include <vector>

#include "../support/expect.hpp"

namespace {

class Stack {
 public:
  struct Cell {
    int data;
    Cell* link;
  };

  ~Stack() {
    while (top != nullptr) pop();
  }
  void push(int data) { top = new Cell{data, top}; }
  void pop() {
    const Cell* old = top;
    top = top->link;
    delete old;
  }

  Cell* top = nullptr;
};

void push_onto_each(std::vector<Stack*>* pool, int data) {
  for (Stack* stack : *pool) stack->push(data);
}

void pool_of_cast_pointers() {
  std::vector<Stack*> pool(3);
  for (Stack*& stack : pool) stack = reinterpret_cast<Stack*>(new numa<Stack, 1>());

  std::vector<thread_numa<0>*> threads{new thread_numa<0>(push_onto_each, &pool, 7)};
  threads[0]->join();
  delete threads[0];

  for (Stack* stack : pool) {
    expect(stack->top->data == 7, "pushed value");
    expect_on(stack, 1, "stack");
    expect_on(stack->top, 1, "cell");
    expect(get_numa_node_id(stack->top) == numatype::physical_node(1), "get_numa_node_id");
    delete stack;
  }
}

void table_of_cast_pointers() {
  constexpr int size = 16;
  auto** table = reinterpret_cast<Stack**>(new numa<Stack*, 2>[size]);
  expect_on(table, 2, "table");
  for (int i = 0; i < size; ++i) expect(table[i] == nullptr, "a numa pointer starts as null");

  table[3] = reinterpret_cast<Stack*>(new numa<Stack, 2>());
  table[3]->push(1);
  expect_on(table[3]->top, 2, "cell reached through the table");
  delete table[3];
  delete[] table;
}

void scalars_and_pointers() {
  auto* counter = new numa<int, 3>();
  counter->store(counter->load() + 41);
  *counter = *counter + 1;
  expect(*counter == 42, "load, store, assignment and conversion");
  expect_on(counter, 3, "scalar");
  delete counter;

  Stack stack;
  numa<Stack*, 1> pointer = &stack;
  pointer->push(5);
  expect(pointer.load()->top->data == 5, "-> on a numa pointer");
}

void allocator_and_node_map() {
  const std::vector<int, NumaAllocator<int, 2>> numbers(100);
  expect_on(numbers.data(), 2, "NumaAllocator");
  expect(static_cast<int>(numa_node_map(2)) == numatype::physical_node(2), "numa_node_map");
}

}  // namespace

int main() {
  pool_of_cast_pointers();
  table_of_cast_pointers();
  scalars_and_pointers();
  allocator_and_node_map();
  return finish();
}
