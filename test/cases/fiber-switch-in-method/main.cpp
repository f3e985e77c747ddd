// Two fibers on one thread yield in the middle of methods of objects on different nodes. The first
// finishes and loses its stack while the second is still suspended. Placement across a
// switch is not promised; that nothing crashes is.
#include <sys/mman.h>
#include <ucontext.h>

#include <vector>

#include "../../support/check.hpp"
#include "numatype.hpp"

constexpr std::size_t stack_size = 256 * 1024;

static ucontext_t scheduler, fibers[2];
static bool finished[2];
static int running;

[[gnu::noinline]] static int wait_for(int value) {
  swapcontext(&fibers[running], &scheduler);
  return value;
}

struct Link {
  int value;
  Link* next;
};

// Allocates on behalf of its caller, after being suspended.
[[gnu::noinline]] static Link* receive(int value, Link* next) {
  const int received = wait_for(value);
  return new Link{received, next};
}

struct Stack {
  Link* top = nullptr;
  void fill(int count) {
    for (int i = 0; i < count; ++i) top = receive(i, top);
  }
};

static Stack* stacks[2];
constexpr int counts[2] = {5, 20};

static void fiber_main(int index) {
  stacks[index]->fill(counts[index]);
  finished[index] = true;
}

int main() {
  stacks[0] = new numa<Stack, 1>();
  stacks[1] = new numa<Stack, 2>();
  for (int i = 0; i < 2; ++i) {
    getcontext(&fibers[i]);
    fibers[i].uc_stack.ss_sp =
        mmap(nullptr, stack_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    fibers[i].uc_stack.ss_size = stack_size;
    fibers[i].uc_link = &scheduler;
    makecontext(&fibers[i], reinterpret_cast<void (*)()>(fiber_main), 1, i);
  }

  while (!finished[0] || !finished[1]) {
    for (running = 0; running < 2; ++running) {
      if (finished[running]) continue;
      swapcontext(&scheduler, &fibers[running]);
      if (finished[running]) munmap(fibers[running].uc_stack.ss_sp, stack_size);
      std::vector<int> bookkeeping(100, running);
      expect(bookkeeping.back() == running, "scheduler's buffer");
    }
  }

  for (int i = 0; i < 2; ++i) {
    int count = counts[i];
    for (const Link* link = stacks[i]->top; link; link = link->next) {
      expect(link->value == --count, "value");
    }
    expect(count == 0, "length");
  }
  return finish();
}
