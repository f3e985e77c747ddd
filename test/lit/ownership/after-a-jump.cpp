// A jump out of a guard does not leave that guard's node behind.
// RUN: %run
#include <setjmp.h>
#include <ucontext.h>

#include <show.hpp>

sigjmp_buf target;
ucontext_t scheduler, fiber;

int* jump() { siglongjmp(target, 1); }

int* yield() {
  swapcontext(&fiber, &scheduler);
  return new int;
}

struct Worker {
  int* result = nullptr;
  int* (*volatile step)() = nullptr;
  [[gnu::noinline]] void work() { result = step(); }
};

Worker* worker;

int main() {
  worker = new numa<Worker, 1>();
  worker->step = jump;
  if (sigsetjmp(target, 0) == 0) worker->work();
  show("after siglongjmp", new int);  // CHECK: after siglongjmp: ordinary

  static char stack[1 << 18];
  getcontext(&fiber);
  fiber.uc_stack = {stack, 0, sizeof stack};
  fiber.uc_link = &scheduler;
  makecontext(&fiber, [] { worker->work(); }, 0);
  worker->step = yield;

  const numatype::scope on{2};
  swapcontext(&scheduler, &fiber);
  show("scheduler", new int);  // CHECK-NEXT: scheduler: node 2
  swapcontext(&scheduler, &fiber);
  show("fiber", worker->result);  // CHECK-NEXT: fiber: node 1
  show("at its end", new int);    // CHECK-NEXT: at its end: node 2
}
