// One team of threads serves each object in turn, and works for whichever forked the region.
#include <thread>

#include "../support/expect.hpp"
#include "prebuilt/regions.hpp"

namespace {

void expect_blocks(const regions& object, int k, const char* what) {
  for (const void* block : object.blocks) {
    k == numatype::ordinary ? expect_ordinary(block, what) : expect_on(block, k, what);
  }
}

void fork_each_kind(int k) {
  const auto object = numatype::make_on<regions>(k);
  object->parallel();
  expect_blocks(*object, k, "parallel");
  object->static_loop();
  expect_blocks(*object, k, "a static loop");
  object->dynamic_loop();
  expect_blocks(*object, k, "a dynamic loop");
  object->sections();
  expect_blocks(*object, k, "sections");
  object->tasks();
  expect_blocks(*object, k, "tasks");
  object->nested();
  expect_blocks(*object, k, "nested regions");
  expect(object->reduction() == 120, "a reduction's result");
  expect_blocks(*object, k, "a reduction");
}

}  // namespace

int main() {
  for (const int k : {numatype::ordinary, 1, 2, numatype::ordinary}) fork_each_kind(k);

  std::thread beside(fork_each_kind, 1);
  fork_each_kind(2);
  beside.join();

  const numatype::scope on{3};
  regions local;
  local.static_loop();
  expect_blocks(local, 3, "a local in a scope");
  return finish();
}
