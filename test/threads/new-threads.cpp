// A thread works for the object that starts it, and for nothing that merely passed by.
#include <pthread.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <future>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "../support/expect.hpp"

namespace {

/// Nothing in this function names an owner, so the block shows whom the thread works for.
[[gnu::noinline]] void* probe(void* /*argument*/ = nullptr) {
  return std::memset(std::malloc(64), 1, 64);
}

/// An integer, since what a static pointer is given belongs to the static.
std::atomic<std::uintptr_t> left_address;

void leave_probe() { left_address = reinterpret_cast<std::uintptr_t>(probe()); }

void* left_probe() { return reinterpret_cast<void*>(left_address.load()); }

void* probe_on_thread() {
  std::thread(leave_probe).join();
  return left_probe();
}

void* probe_on_pthread(void* argument) {
  pthread_t thread{};
  void* block = nullptr;
  pthread_create(&thread, nullptr, probe, argument);
  pthread_join(thread, &block);
  return block;
}

struct shard {
  std::thread worker;
  std::vector<std::string> rows;

  shard() { expect_on_own_node(probe_on_thread(), "a constructor's thread"); }

  void expect_on_own_node(const void* block, const char* what) const {
    if (const auto node = numatype::node_of(this)) return expect_on(block, *node, what);
    expect_ordinary(block, what);
  }

  void start_threads() {
    expect_on_own_node(probe_on_thread(), "std::thread");
    expect_on_own_node(probe_on_pthread(nullptr), "pthread_create");
    expect_on_own_node(probe_on_pthread(reinterpret_cast<void*>(5000)),
                       "pthread_create, given a number");
    expect_on_own_node(probe_on_pthread(this), "pthread_create, given the object");

    std::async(std::launch::async, leave_probe).get();
    expect_on_own_node(left_probe(), "std::async");

    worker = std::thread(probe_on_thread);
    worker.join();
    expect_on_own_node(left_probe(), "a thread's thread");
  }

  void fill_local_on_thread() {
    std::vector<std::string> local;
    std::thread([](auto* out) { out->emplace_back(100, 'x'); }, &local).join();
    expect_on_own_node(local.front().data(), "a store into the starter's local");
  }

  void start_shared_threads() {
    static void* const in_initialiser = probe_on_thread();
    expect_ordinary(in_initialiser, "a thread of a static's initialiser");

    static std::once_flag started;
    static void* in_once = nullptr;
    std::call_once(started, [] { in_once = probe_on_thread(); });
    expect_ordinary(in_once, "a thread of call_once");

    static int pool = 0;
    expect_ordinary(probe_on_pthread(&pool), "a thread that is given a static");
  }
};

void scopes_stay_on_their_thread() {
  const numatype::scope on{1};
  expect_ordinary(probe_on_thread(), "std::thread in a scope");
  expect_ordinary(probe_on_pthread(nullptr), "pthread_create in a scope");
  std::async(std::launch::async, leave_probe).get();
  expect_on(left_probe(), 1, "std::async, whose task is a part of its result's state");
  std::thread([] {
    const std::string text(100, 'x');
    expect_ordinary(text.data(), "a lambda in a scope");
  }).join();
}

}  // namespace

int main() {
  for (const int k : {1, 2, numatype::ordinary}) {
    const auto each = numatype::make_on<shard>(k);
    each->start_threads();
    each->fill_local_on_thread();
    each->start_shared_threads();
  }
  scopes_stay_on_their_thread();
  expect_ordinary(probe_on_thread(), "a thread of main's");
  return finish();
}
