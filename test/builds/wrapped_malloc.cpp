// With --wrap, a program's wrappers see its own calls and no others, and memory is still placed.
#include <malloc.h>
#include <sys/mman.h>

#include <cstdlib>
#include <string>

#include "../support/expect.hpp"

namespace {

volatile int calls = 0;

template <class Function, class... Arguments>
auto counted(Function* real, Arguments... arguments) {
  calls = calls + 1;
  return real(arguments...);
}

struct Store {
  void *small, *zeroed, *grown, *aligned, *paged, *mapped;
  std::string text;

  [[gnu::noinline]] void fill() {
    small = std::malloc(10);
    zeroed = std::calloc(1, 10);
    grown = std::realloc(nullptr, 10);
    aligned = memalign(64, 10);
    mapped = mmap(nullptr, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    // These reach malloc only inside a library, where the linker wraps nothing.
    paged = reallocarray(valloc(10), 2, 10);
    text.assign(100, 'x');
    ::operator delete(::operator new(10, std::align_val_t{64}), std::align_val_t{64});
  }

  [[gnu::noinline]] void empty() {
    for (void* block : {small, zeroed, grown, aligned, paged}) std::free(block);
    munmap(mapped, 1);
  }
};

void check(Store& store, std::optional<int> node) {
  calls = 0;
  store.fill();
  expect(calls == 4, "the number of allocations that were wrapped");
  for (const void* block : {store.small, store.zeroed, store.grown, store.aligned, store.paged,
                            store.mapped, static_cast<void*>(store.text.data())}) {
    expect(numatype::node_of(block) == node, "the node of a block");
  }
  calls = 0;
  store.empty();
  expect(calls == 6, "the number of frees that were wrapped");
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {
decltype(malloc) __real_malloc;
decltype(calloc) __real_calloc;
decltype(realloc) __real_realloc;
decltype(memalign) __real_memalign;
decltype(free) __real_free;
decltype(munmap) __real_munmap;

void* __wrap_malloc(std::size_t size) { return counted(__real_malloc, size); }
void* __wrap_calloc(std::size_t n, std::size_t size) { return counted(__real_calloc, n, size); }
void* __wrap_realloc(void* old, std::size_t size) { return counted(__real_realloc, old, size); }
void* __wrap_memalign(std::size_t n, std::size_t size) { return counted(__real_memalign, n, size); }
void __wrap_free(void* block) { counted(__real_free, block); }
int __wrap_munmap(void* begin, std::size_t size) { return counted(__real_munmap, begin, size); }
}
// NOLINTEND(bugprone-reserved-identifier)

int main() {
  check(*std::make_unique<Store>(), std::nullopt);
  check(*numatype::make_on<Store>(1), 1);
  return finish();
}
