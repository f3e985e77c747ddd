// A local on a fiber's stack is a plain local, wherever that stack came from.
#include <sys/wait.h>
#include <ucontext.h>

#include <memory>

#include "fiber_job.hpp"
#include "pages.hpp"

namespace {

constexpr std::size_t stack_size = 128 << 10;

struct Fiber {
  Fiber(void* stack, std::size_t size, int node, const char* stack_name)
      : k(node), name(stack_name) {
    getcontext(&context);
    context.uc_stack = {stack, 0, size};
    context.uc_link = &caller;
    makecontext(&context, reinterpret_cast<void (*)()>(start), 1, this);
  }

  static void start(Fiber* self) {
    run_job(self->k, self->name, [=] { swapcontext(&self->context, &self->caller); });
    self->is_done = true;
  }

  /// False once the fiber has ended.
  bool resume() {
    if (!is_done) swapcontext(&caller, &context);
    return !is_done;
  }

  int k;
  const char* name;
  bool is_done = false;
  ucontext_t context, caller;
};

void run_to_end(Fiber& fiber) {
  while (fiber.resume()) {
  }
}

void run_on(void* stack, const char* name, std::size_t size = stack_size) {
  Fiber fiber(stack, size, 1, name);
  run_to_end(fiber);
}

struct Task {
  alignas(16) char stack[stack_size];
  std::vector<int> results;
};

void as_a_member(Task& task, int k, const char* name) {
  run_on(task.stack, name);
  fill(task.results);
  expect_on(task.results.data(), k, "the member beside a stack");
}

void every_kind_of_stack() {
  static char in_static[stack_size];
  char in_frame[stack_size];
  run_on(in_static, "a static");
  run_on(in_frame, "a local");
  run_on(std::make_unique<char[]>(stack_size).get(), "the heap");
  run_on(numatype::make_on<char[]>(3, stack_size).get(), "a placed block");
  run_on(numatype::make_on<char[]>(2, stack_size).get(), "a block on the node of a numa<> local");
  run_on(numatype::make_on<char[]>(3, 16 << 20).get(), "a large placed block", 16 << 20);
  run_on(map(stack_size, anonymous | MAP_STACK), "a mapping");
  run_on(map_on(3, stack_size), "a placed mapping");

  numa<Task, 3> local;
  static numa<Task, 3> global;
  as_a_member(*numatype::make_on<Task>(3), 3, "a member of a placed block");
  as_a_member(local, 3, "a member of a numa<> local");
  as_a_member(global, 3, "a member of a numa<> static");
}

void taking_turns() {
  const auto stacks = numatype::make_on<char[]>(2, 2 * stack_size);
  Fiber first(&stacks[0], stack_size, 1, "the first of two");
  Fiber second(&stacks[stack_size], stack_size, 3, "the second of two");
  while (first.resume() && second.resume()) {
    std::vector<int> between;
    fill(between);
    expect_ordinary(between.data(), "the scheduler's local");
  }
  run_to_end(second);
}

void after_the_fiber() {
  const auto memory = numatype::make_on<char[]>(3, 4 * stack_size);
  char* const top = &memory[4 * stack_size];
  run_on(&memory[0], "a large stack", 4 * stack_size);
  expect(node_owned_at(top - 1024) == 3, "an object where a stack was");
  run_on(&memory[stack_size], "a smaller stack in its place");
  run_on(&memory[stack_size / 2], "a stack across that one's end");
}

long weighted_sum = 0;

void every_argument_arrives() {
  const auto add = [](int a, int b, int c, int d, int e, int f, int g, int h) {
    for (const int each : {a, b, c, d, e, f, g, h}) weighted_sum = 10 * weighted_sum + each;
  };
  ucontext_t caller, context;
  getcontext(&context);
  context.uc_stack = {map(stack_size), 0, stack_size};
  context.uc_link = &caller;
  makecontext(&context, reinterpret_cast<void (*)()>(+add), 8, 1, 2, 3, 4, 5, 6, 7, 8);
  swapcontext(&caller, &context);
  expect(weighted_sum == 12345678, "makecontext's arguments");
}

/// The runtime keeps only so many stacks waiting for the first placement.
void before_anything_is_placed(std::size_t count) {
  std::vector<std::unique_ptr<Fiber>> fibers(count);
  for (auto& fiber : fibers) {
    fiber = std::make_unique<Fiber>(map(stack_size), stack_size, 1, "an early stack");
  }
  run_to_end(*fibers.front());
  run_to_end(*fibers.back());
}

}  // namespace

int main() {
  const pid_t child = fork();
  before_anything_is_placed(child == 0 ? 1500 : 2);
  if (child == 0) return finish();
  int status = -1;
  waitpid(child, &status, 0);
  expect(status == 0, "many early stacks");

  every_kind_of_stack();
  taking_turns();
  after_the_fiber();
  every_argument_arrives();
  return finish();
}
