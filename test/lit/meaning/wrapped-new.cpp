// The linker's --wrap sees each `new` of the executable or library that it is for, and no other.
// DEFINE: %{flags} =
// DEFINE: %{wrap} = -Wl,--wrap=_Znwm,--wrap=_Znam,--wrap=_ZdlPvm,--wrap=_ZdlPv
// DEFINE: %{library} = %numatype_cxx %{flags} -fPIC -fvisibility=hidden -shared -DLIBRARY %s -o %t.so
// DEFINE: %{program} = %numatype_cxx %{flags} -fvisibility=hidden %s %t.so %libs -o %t
// DEFINE: %{in_program} = %{library} && %{program} %{wrap} && %t | FileCheck %s -DHERE=6 -DTHERE=0
// DEFINE: %{in_library} = %{library} %{wrap} && %{program} && %t | FileCheck %s -DHERE=0 -DTHERE=6
// REDEFINE: %{flags} = -O0 -fuse-ld=bfd
// RUN: %{in_program} && %{in_library}
// REDEFINE: %{flags} = -O2 -fuse-ld=lld
// RUN: %{in_program} && %{in_library}
// REDEFINE: %{flags} = -O2 -fuse-ld=mold
// RUN: %if mold %{ %{in_program} && %{in_library} %}
// REDEFINE: %{flags} = -O2 -fuse-ld=lld -flto
// RUN: %{in_program}
#include <array>
#include <cstdio>
#include <new>
#include <numatype/allocator.hpp>
#include <numatype/nodes.hpp>
#include <numatype/numa.hpp>

static volatile int calls;

extern "C" {
[[gnu::weak, gnu::visibility("default")]] void *__real__Znwm(std::size_t), *__real__Znam(std::size_t);
[[gnu::weak, gnu::visibility("default")]] void __real__ZdlPv(void*);

void* __wrap__Znwm(std::size_t size) { return calls = calls + 1, __real__Znwm(size); }
void* __wrap__Znam(std::size_t size) { return calls = calls + 1, __real__Znam(size); }
void __wrap__ZdlPv(void* block) { __real__ZdlPv(block); }
void __wrap__ZdlPvm(void* block, std::size_t) { __real__ZdlPv(block); }
}

namespace {
struct Gift {};  // So that neither side runs the other's copy of the allocator.
}  // namespace

struct Shelf {
  int *one, *many, *spare;
  void* given;

  [[gnu::noinline]] void stock() {
    one = new int;
    many = new int[3];
    spare = new (std::nothrow) int;  // Another symbol, which is not wrapped.
    given = NumaAllocator<Gift, 1>().allocate(1);
  }
};

static void report(const char* label, Shelf& shelf) {
  calls = 0;
  shelf.stock();
  delete shelf.one;
  shelf.stock();
  std::printf("%s: %d calls; nodes", label, calls);
  for (void* block : std::array<void*, 4>{shelf.one, shelf.many, shelf.spare, shelf.given}) {
    std::printf(" %d", numatype::node_of(block).value_or(-1));
  }
  std::printf("\n");
}

[[gnu::visibility("default")]] void report_from_library(Shelf& shelf);

#ifdef LIBRARY
void report_from_library(Shelf& shelf) { report("library", shelf); }
#else
int main() {
  Shelf* shelf = new numa<Shelf, 1>();
  report("program", *shelf);    // CHECK: program: [[HERE]] calls; nodes 1 1 1 1
  report_from_library(*shelf);  // CHECK: library: [[THERE]] calls; nodes 1 1 1 1
}
#endif
