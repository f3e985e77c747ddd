// The locals of Boost.Context's fibers are plain locals, with each of its stack allocators.
#include <boost/context/fiber.hpp>
#include <boost/context/pooled_fixedsize_stack.hpp>
#include <boost/context/protected_fixedsize_stack.hpp>
#include <memory>

#include "fiber_job.hpp"

namespace context = boost::context;

namespace {

class Scheduler {
 public:
  void spawn(auto allocator, int k, const char* name) {
    const int starter = numatype::node_of(this).value_or(numatype::ordinary);
    fibers_.emplace_back(std::allocator_arg, allocator, [k, name, starter](context::fiber&& back) {
      run_job(k, name, [&] { back = std::move(back).resume(); }, starter);
      return std::move(back);
    });
  }

  std::vector<context::fiber>& fibers() { return fibers_; }

 private:
  std::vector<context::fiber> fibers_;
};

/// The stacks are on the scheduler's node, and the fibers work for it wherever they are resumed.
void take_turns(Scheduler& scheduler) {
  scheduler.spawn(context::fixedsize_stack(), 1, "fixedsize_stack");
  scheduler.spawn(context::protected_fixedsize_stack(), 3, "protected_fixedsize_stack");
  scheduler.spawn(context::pooled_fixedsize_stack(), 0, "pooled_fixedsize_stack");
  while (scheduler.fibers().back()) {
    for (context::fiber& fiber : scheduler.fibers()) {
      fiber = std::move(fiber).resume();
      std::vector<int> between;
      fill(between);
      expect_ordinary(between.data(), "the scheduler's local");
    }
  }
}

}  // namespace

int main() {
  take_turns(*std::make_unique<Scheduler>());
  take_turns(*numatype::make_on<Scheduler>(2));
  return finish();
}
