// The idioms of programs that were written for NUMATyping. They include no header of libnuma.
#include "numa_nodemap.hpp"
#include "numathreads.hpp"
#include "numatype.hpp"
#include "umf_numa_allocator.hpp"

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

struct Buffer {
  void* bytes = nullptr;
  void fill_from(unsigned node) { bytes = umf_alloc(node, 100, 8); }
};

void umf_calls() {
  umf_alloc_init();
  for (const std::size_t alignment : {0, 1, 8, 16, 64, 4096}) {
    for (const std::size_t size : {1, 24, 5000, 40 << 20}) {
      void* block = umf_alloc(3, size, alignment);
      std::memset(block, 1, size);
      expect_on(block, 3, "umf_alloc");
      expect(alignment == 0 || reinterpret_cast<std::uintptr_t>(block) % alignment == 0, "aligned");
      umf_free(0, block);
    }
  }
  umf_free(1, nullptr);
  expect(umf_alloc(1, SIZE_MAX / 2, 8) == nullptr, "null when there is no memory");

  auto* buffer = new numa<Buffer, 1>();
  buffer->fill_from(2);
  expect_on(buffer->bytes, 2, "the node that is named beats the owner's");
  umf_free(2, buffer->bytes);
  delete buffer;

  bool is_refused = false;
  try {
    umf_alloc(32, 1, 1);
  } catch (const std::out_of_range&) {
    is_refused = true;
  }
  expect(is_refused, "node 32");
}

}  // namespace

int main() {
  pool_of_cast_pointers();
  table_of_cast_pointers();
  scalars_and_pointers();
  allocator_and_node_map();
  umf_calls();
  return finish();
}
