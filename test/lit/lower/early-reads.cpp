// An owner is read where its memory is surely alive, or else by the runtime.
// RUN: %run
// RUN: %ir | FileCheck %s --check-prefix=IR
#include <sys/mman.h>

#include <coroutine>
#include <show.hpp>

#include "Inputs/marks.hpp"

#define PROBE(label) show(label, new int)

struct Link {
  long key;
  Link* next;
};

constexpr int page = 4096;

// A copy that faults if it is read after `bury`.
template <class T>
T& mortal(T value) {
  return *new (mmap(nullptr, page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) T(value);
}
[[gnu::noinline]] void bury(const void* object) {
  mprotect(const_cast<void*>(object), page, PROT_NONE);
}
const void* volatile closure;

// IR-LABEL: define {{.*}} @_Z9parameter
// IR: @numatype_abi1_peek(
// IR: @_Z4bury
// IR-NOT: @numatype_abi1_peek(
[[gnu::noinline]] void parameter(Link& link) {
  bury(&link);
  REGION(LOADED | CHECKED | ONCE, &link, 8, 0, PROBE("parameter"));
}

// IR-LABEL: define {{.*}} @_Z7checked
// IR: @numatype_abi1_peek(
[[gnu::noinline]] void checked(Link* pointer) {
  REGION(LOADED | CHECKED, pointer, 8, 0, PROBE("checked"));
}

// IR-LABEL: define {{.*}} @_Z5local
// IR-NOT: {{alloca|@numatype_abi1_peek}}
// IR: {{^}$}}
[[gnu::noinline]] void local(Link* placed) {
  Link copy{0, placed};
  Link& link = copy;
  REGION(LOADED | CHECKED, &link, 8, 0, PROBE("local"));
  [&] { REGION(LOADED | AT_ENTRY | CHECKED, &copy, 8, 0, PROBE("local")); }();
}

struct Task {
  struct promise_type {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> resume;
};

int main() {
  Link* placed = new numa<Link, 1>();
  placed->next = new numa<Link, 2>();

  // CHECK: parameter: node 2
  parameter(mortal(*placed));

  Link& dying = mortal(*placed);
  checked(&dying);
  bury(&dying);
  checked(&dying);
  // CHECK-NEXT: checked: node 2
  // CHECK-NEXT: checked: ordinary
  checked(nullptr);
  // CHECK-NEXT: checked: ordinary

  local(placed);
  // CHECK-COUNT-2: local: node 1

  Link& shared = *placed;
  auto& suicidal = mortal([&shared, placed] {
    bury(closure);
    REGION(ADDRESS | AT_ENTRY, &shared, 0, 0, PROBE("captured"));
    REGION(LOADED | AT_ENTRY | CHECKED, &shared, 8, 0, PROBE("through capture"));
    REGION(LOADED | CHECKED | ONCE, &placed, 0, 0, PROBE("copy"));
  });
  closure = &suicidal;
  suicidal();
  // CHECK-NEXT: captured: node 1
  // CHECK-NEXT: through capture: node 2
  // CHECK-NEXT: copy: node 1

  auto& starter = mortal([&shared]() -> Task {
    REGION(ADDRESS | AT_ENTRY, &shared, 0, 0, PROBE("resumed"));
    co_return;
  });
  const Task task = starter();
  bury(&starter);
  task.resume();
  // CHECK-NEXT: resumed: node 1
}
