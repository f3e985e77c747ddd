// One team of threads serves each object in turn, and works for whichever forked the region.
#include <string>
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
  object->teams();
  expect_blocks(*object, k, "teams");
  expect(object->reduction() == 120, "a reduction's result");
  expect_blocks(*object, k, "a reduction");
}

void expect_joined(int thread) {
  expect_on(std::string(100, 'x').data(), 1 + thread, "a thread that has joined a node");
}

void join_in_region() {
  on_team([](int thread) { numatype::join_node(1 + thread); });
  expect_joined(0);
  on_team(expect_joined);
}

}  // namespace

int main() {
  for (const int k : {numatype::ordinary, 1, 2, numatype::ordinary}) fork_each_kind(k);

  std::thread beside(fork_each_kind, 1);
  fork_each_kind(2);
  beside.join();
  std::thread(join_in_region).join();

  const numatype::scope on{3};
  regions local;
  local.static_loop();
  expect_blocks(local, 3, "a local in a scope");
  return finish();
}
