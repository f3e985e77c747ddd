// Guards are skipped until something is placed. That ends at once, in all code that is loaded.
// DEFINE: %{flags} =
// DEFINE: %{build} = %numatype_cxx %{flags} -DLIBRARY -fPIC -shared %s %t.prebuilt.so -o %t.so && cp %t.so %t.late.so && %numatype_cxx %{flags} %s %t.prebuilt.so %libs -o %t
// RUN: %cxx -O2 -DPREBUILT -fPIC -shared %s -o %t.prebuilt.so
// REDEFINE: %{flags} = -O2
// RUN: %{build} && %t %t.so %t.late.so | FileCheck %s
// REDEFINE: %{flags} = -O2 -flto -fuse-ld=lld -Qunused-arguments
// RUN: %{build} && %t %t.so %t.late.so | FileCheck %s

struct Grower {
  int* kept = nullptr;
  virtual void grow();
};
int* make();
extern "C" void grow(Grower& grower);

#if defined(PREBUILT)
void Grower::grow() { kept = new int; }
int* make() { return new int; }
#elif defined(LIBRARY)
void grow(Grower& grower) { grower.grow(); }
#else
#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <show.hpp>

#include "Inputs/marks.hpp"

/// Nothing is placed when this loop begins.
struct Starter : Grower {
  Grower** next = nullptr;
  void grow() override { *next = new numa<Grower, 1>(); }
};

[[gnu::noinline]] void grow_all(Grower* const* growers, int count) {
  for (int i = 0; i < count; ++i) growers[i]->grow();
}

void show_grown_by(const char* label, void* library) {
  Grower* placed = new numa<Grower, 2>();
  reinterpret_cast<decltype(&grow)>(dlsym(library, "grow"))(*placed);
  show(label, placed->kept);
}

int main(int, char** arguments) {
  dlclose(dlopen(arguments[2], RTLD_NOW));
  void* early = dlopen(arguments[1], RTLD_NOW);

  // In a child, a call's own owner is the first thing to be placed.
  if (fork() == 0) {
    int* (*volatile function)() = make;
    int* made;
    ON_NODE(3, made = function());
    show("first", made);  // CHECK: first: node 3
    return 0;
  }
  wait(nullptr);

  Starter starter;
  Grower* growers[] = {&starter, nullptr};
  starter.next = &growers[1];
  grow_all(growers, 2);
  show("in the loop", growers[1]->kept);  // CHECK-NEXT: in the loop: node 1

  show_grown_by("loaded before", early);                          // CHECK-NEXT: loaded before: node 2
  show_grown_by("loaded after", dlopen(arguments[2], RTLD_NOW));  // CHECK-NEXT: loaded after: node 2
  dlclose(early);
  show("unloaded", numatype::make_on<char[]>(3, 64 << 20).get());  // CHECK-NEXT: unloaded: node 3
}
#endif
