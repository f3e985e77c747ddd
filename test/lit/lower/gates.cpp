// Whatever a guarded call passes and returns, it means the same before placing begins and after.
// DEFINE: %{flags} =
// DEFINE: %{test} = %numatype_cxx %{flags} %s %t.so %libs -o %t && %t | FileCheck %s
// RUN: %cxx -O2 -DPREBUILT -fPIC -shared %s -o %t.so
// REDEFINE: %{flags} = -O2
// RUN: %{test}
// REDEFINE: %{flags} = -Os %if x86-64 %{ -fcf-protection %} -fno-omit-frame-pointer -fno-plt -fPIC
// RUN: %{test}
// REDEFINE: %{flags} = -O3 -flto -fuse-ld=lld -fno-pic -no-pie -Qunused-arguments
// RUN: %{test}
// REDEFINE: %{flags} = -O2 -fuse-ld=gold
// RUN: %if gold %{ %{test} %}
// REDEFINE: %{flags} = -O2 -masm=intel -fno-integrated-as
// RUN: %if x86-64 %{ %{test} %}
// RUN: %cxx -O2 -DPREBUILT -fPIC -fvisibility=protected -shared %s -o %t.so
// REDEFINE: %{flags} = -O2 -fno-pic -no-pie
// RUN: %{test}
#include <cstdarg>

struct Pair {
  long first, second;
};
struct Large {
  long values[4];
};

/// Each method keeps a new block.
struct Library {
  int* kept = nullptr;
  bool narrow(signed char small, unsigned short wider);
  Pair pair(long a, long b, long c);
  Large large(long a, long b);
  long five(long a, long b, long c, long d);
  long many(long a, long b, long c, long d, long e, long f, long g);
  double real(float a, double b);
  long by_value(Large copy);
  long variadic(int count, ...);
  void fail(int code);
};

#ifdef PREBUILT
#define KEEPING(result) { kept = new int; return result; }
bool Library::narrow(signed char small, unsigned short wider) KEEPING(small == -3 && wider == 65535)
Pair Library::pair(long a, long b, long c) KEEPING((Pair{a - b, c}))
Large Library::large(long a, long b) KEEPING((Large{{a, 0, 0, b}}))
long Library::five(long a, long b, long c, long d) KEEPING(a + 10 * b + 100 * c + 1000 * d)
long Library::many(long a, long, long, long, long e, long f, long g) KEEPING(a + 10 * e + 100 * f + 1000 * g)
double Library::real(float a, double b) KEEPING(a / b)
long Library::by_value(Large copy) KEEPING(copy.values[3])
long Library::variadic(int count, ...) {
  std::va_list rest;
  va_start(rest, count);
  KEEPING(count * va_arg(rest, double))
}
void Library::fail(int code) {
  kept = new int;
  throw code;
}
#else
#include <cstdlib>
#include <show.hpp>

int node_of(const void* block) { return numatype::node_of(block).value_or(numatype::ordinary); }

struct Client {
  int* unused = nullptr;

  void after(bool is_right, Library& library, int k) {
    if (!is_right || node_of(library.kept) != k) std::abort();
    library.kept = nullptr;
  }

  [[gnu::noinline]] void call_all(const char* label, Library& library, int k) {
    after(library.narrow(-3, 65535), library, k);
    const Pair pair = library.pair(5, 7, 9);
    after(pair.first == -2 && pair.second == 9, library, k);
    const Large large = library.large(1, 2);
    after(large.values[0] == 1 && large.values[3] == 2, library, k);
    after(library.five(1, 2, 3, 4) == 4321, library, k);
    after(library.many(1, 0, 0, 0, 2, 3, 4) == 4321, library, k);
    after(library.real(1, 4) == 0.25, library, k);
    after(library.by_value(large) == 2, library, k);
    after(library.variadic(4, 1.5) == 6, library, k);
    try {
      library.fail(7);
    } catch (int code) {
      after(code == 7, library, k);
    }
    std::puts(label);
  }
};

Library* const on_heap = new Library;

int main() {
  Library local;
  Client* ordinary = new Client;
  ordinary->call_all("quiet", local, numatype::ordinary);  // CHECK: quiet

  Client* placed = new numa<Client, 2>();
  ordinary->call_all("in a window", *new numa<Library, 1>(), 1);  // CHECK-NEXT: in a window
  placed->call_all("deferring", local, 2);                        // CHECK-NEXT: deferring
  placed->call_all("on the heap", *on_heap, numatype::ordinary);  // CHECK-NEXT: on the heap
  numa<Library, 3> tracked;
  placed->call_all("tracked", tracked, 3);  // CHECK-NEXT: tracked
  show("afterwards", new int);              // CHECK-NEXT: afterwards: ordinary

  const numatype::scope on{3};
  Client in_frame;
  in_frame.call_all("in a scope", local, 3);  // CHECK-NEXT: in a scope
  ordinary->call_all("out of it", local, numatype::ordinary);  // CHECK-NEXT: out of it
  show("afterwards", new int);  // CHECK-NEXT: afterwards: node 3
}
#endif
