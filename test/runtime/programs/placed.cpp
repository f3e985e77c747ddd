// A small program that places memory, for the scripts to run under odd conditions. It prints what
// it finds. With an argument, it first asks for that many MiB, in blocks of 16 MiB.
#include <dlfcn.h>

#include <cstdio>
#include <new>
#include <numathreads.hpp>
#include <numatype/abi.hpp>
#include <numatype/make_on.hpp>
#include <string>
#include <vector>

#include "../blocks.hpp"
#include "../kernel.hpp"

namespace {

using strings = std::vector<std::string>;

bool is_placed(int k) {
  const auto text = numatype::make_on<strings>(k, 100, std::string(100, 'x'));
  const std::unique_ptr<char> object(static_cast<char*>(numatype_abi1_new(1, text.get())));
  return window_of(text->back().data()) == k && window_of(object.get()) == k;
}

bool is_bound(int k) {
  const block memory = written_block_on(k, 100);
  return kernel::node_of(memory.get()) == numatype::physical_node(k) &&
         kernel::policy_of(memory.get()) != MPOL_DEFAULT;
}

const char* outcome(int k) {
  bool placed_in_thread = false;
  numatype::start_thread(k, [&] { placed_in_thread = is_placed(k); }).join();
  if (!is_placed(k) || !placed_in_thread) return "ordinary";
  return is_bound(k) ? "bound" : "unbound";
}

void ask_for(std::size_t mebibytes) {
  constexpr std::size_t step = 16;
  std::vector<std::unique_ptr<char[]>> blocks;
  blocks.reserve(mebibytes / step);
  try {
    const numatype::scope on(1);
    while (blocks.size() < mebibytes / step) blocks.emplace_back(new char[step * kernel::mebibyte]);
    std::puts("granted");
  } catch (const std::bad_alloc&) {
    std::puts(blocks.empty() ? "nothing granted" : "bad_alloc");
  }
}

/// Whether a jemalloc in the process hands out and takes back ordinary memory.
void report_jemalloc() {
  using control = int(const char*, void*, std::size_t*, void*, std::size_t);
  auto* mallctl = reinterpret_cast<control*>(dlsym(RTLD_DEFAULT, "mallctl"));
  if (mallctl == nullptr) return;
  const auto counter = [&](const char* name) {
    std::uint64_t value = 0;
    std::size_t size = sizeof value;
    mallctl(name, &value, &size, nullptr, 0);
    return value;
  };
  const std::uint64_t before = counter("thread.deallocated");
  block_on(numatype::ordinary, 4096).reset();
  ::operator delete(::operator new(4096));
  block_on(1, 4096).reset();
  std::printf("jemalloc served %d blocks\n", int((counter("thread.deallocated") - before) / 4096));
}

struct outlives_main {
  const block early = written_block_on(2, 100);
  const bool placed = is_placed(2);
  ~outlives_main() {
    if (is_placed(2) != placed) std::puts("a static destructor allocates elsewhere");
  }
} global;

}  // namespace

int main(int argument_count, char** arguments) {
  if (argument_count > 1) ask_for(std::stoul(arguments[1]));
  std::printf("%s %s %s %s\n", outcome(0), outcome(1), outcome(2), outcome(3));
  report_jemalloc();
}
