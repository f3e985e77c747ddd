// A guarded call, and a `delete`, reach what the linker and the loader bind their names to.
// RUN: %cxx -O2 -c -DPREBUILT %s -o %t.o
// RUN: %numatype_cxx -O2 -fPIC -shared -DLIBRARY -Wl,-z,lazy %s -o %t.so
// DEFINE: %{test} = %numatype_cxx -O2 %s %t.o %libs -Wl,--wrap=refill -o %t
// RUN: %{test} -Wl,--wrap=_ZdlPvm -DDELETE=__wrap__ZdlPvm && %t %t.so | FileCheck %s
// RUN: %cxx -O2 -c -DREPLACEMENT %s -o %t.delete.o
// RUN: %{test} %t.delete.o -DDELETE=unused && %t %t.so | FileCheck %s
#include <cstdio>
#include <cstdlib>

struct Shelf {
  int* kept = nullptr;
  void fill();
};
extern "C" void refill(Shelf* shelf);
extern int deleted;

#if defined(PREBUILT)
void refill(Shelf* shelf) { shelf->kept = new int; }
#elif defined(REPLACEMENT)
void operator delete(void* block, std::size_t) noexcept {
  ++deleted;
  std::free(block);
}
#elif defined(LIBRARY)
int* missing_everywhere();
void Shelf::fill() { kept = missing_everywhere(); }
#else
#include <dlfcn.h>

#include <show.hpp>

int deleted = 0;

extern "C" void DELETE(void* block, std::size_t) {
  ++deleted;
  std::free(block);
}

extern "C" void __real_refill(Shelf* shelf);
extern "C" void __wrap_refill(Shelf* shelf) {
  std::puts("wrapped");
  __real_refill(shelf);
}

[[gnu::noinline]] void cycle(Shelf& shelf) {
  shelf.kept = new int;
  asm volatile("" ::: "memory");
  delete shelf.kept;
}

int main(int, char** arguments) {
  refill(new Shelf);  // CHECK: wrapped
  Shelf* shelf = new numa<Shelf, 1>();
  refill(shelf);              // CHECK-NEXT: wrapped
  show("kept", shelf->kept);  // CHECK-NEXT: kept: node 1

  deleted = 0;
  for (int i = 0; i < 1000; ++i) cycle(*shelf);
  std::printf("%d deleted\n", deleted);  // CHECK-NEXT: 1000 deleted

  std::puts(dlopen(arguments[1], RTLD_LAZY) != nullptr ? "loaded" : dlerror());  // CHECK-NEXT: loaded
}
#endif
