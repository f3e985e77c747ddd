// A thread that has joined a node runs there, and puts there what has no placed owner.
#include <memory>
#include <stdexcept>
#include <thread>
#include <vector>

#include "../runtime/kernel.hpp"
#include "../support/expect.hpp"

namespace {

using cells = std::vector<int>;

cells shared_cells;

[[gnu::noinline]] void grow(cells& target) { target.resize(target.size() + 1000, 1); }

kernel::ids cpus_of(int k) {
  kernel::ids cpus;
  numatype::start_thread(k, [&] { cpus = kernel::allowed_cpus(); }).join();
  return cpus;
}

void expect_joined(int k, const char* what) {
  const cells local(1000, 1);
  expect_on(local.data(), k, what);
  expect(kernel::allowed_cpus() == cpus_of(k), what);
}

void owners_keep_their_say(cells& on_heap, cells& placed) {
  numatype::join_node(2);
  expect_joined(2, "a worker that has joined");
  grow(on_heap);
  expect_on(on_heap.data(), 2, "an ordinary object on the heap");
  grow(placed);
  expect_on(placed.data(), 1, "a placed object");
  grow(shared_cells);
  expect_ordinary(shared_cells.data(), "a static");
  const numatype::scope on{3};
  expect_on(cells(1000, 1).data(), 3, "a scope");
}

void threads_join_too() {
  numatype::join_node(2);
  std::thread([] { expect_joined(2, "a thread of a joined thread"); }).join();
  thread_numa<1>([] {
    expect_ordinary(cells(1000, 1).data(), "a thread for another node");
  }).join();
}

void threads_keep_chosen_cpus() {
  numatype::join_node(0);
  cpu_set_t only;
  CPU_ZERO(&only);
  CPU_SET(kernel::allowed_cpus().front(), &only);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setaffinity_np(&attributes, sizeof only, &only);
  const auto check = [](void*) -> void* {
    expect(kernel::allowed_cpus().size() == 1, "a thread that the program has pinned");
    return nullptr;
  };
  pthread_t thread{};
  pthread_create(&thread, &attributes, check, nullptr);
  pthread_join(thread, nullptr);
}

void changes_and_leaves() {
  const kernel::ids before = kernel::allowed_cpus();
  {
    const numatype::scope on{3};
    numatype::join_node(1);
  }
  expect_joined(1, "after the scope that it joined in");
  numatype::join_node(2);
  expect_joined(2, "after a second call");
  numatype::join_node(numatype::ordinary);
  expect_ordinary(cells(1000, 1).data(), "after leaving");
  expect(kernel::allowed_cpus() == before, "leaving restores the CPUs");
}

void follows_remap() {
  numatype::join_node(3);
  numatype::remap(3, numatype::physical_node(0));
  expect_joined(3, "after remap");
}

void rejects(int k) {
  bool has_thrown = false;
  try {
    numatype::join_node(k);
  } catch (const std::out_of_range&) {
    has_thrown = true;
  }
  expect(has_thrown, "no such node");
}

}  // namespace

int main() {
  const auto on_heap = std::make_unique<cells>();
  const auto placed = numatype::make_on<cells>(1);
  std::thread([&] { owners_keep_their_say(*on_heap, *placed); }).join();
  for (const auto test :
       {threads_join_too, threads_keep_chosen_cpus, changes_and_leaves, follows_remap}) {
    std::thread(test).join();
  }
  for (const int k : {32, -100, numatype::interleaved}) rejects(k);
  expect_ordinary(cells(1000, 1).data(), "other threads are left alone");
  return finish();
}
