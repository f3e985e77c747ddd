// What only discarded or folded code names need not exist, and a lambda need not have captured.
// RUN: %run
#include <show.hpp>

struct Log {
  int* latest;
};
extern Log no_object, *no_pointer, &no_reference;
extern __thread Log* no_thread_local;
constexpr bool debugging = false;

Log fallback;
struct Logs {
  Log* chosen;
  constexpr Log* standard() const { return &fallback; }
};

int main() {
  int *first = new int(), *second = new int(), *third = new int(), *fourth = new int();
  if constexpr (debugging) no_pointer->latest = first;
  if (debugging) no_object.latest = second;
  (void)(debugging && (no_reference.latest = third));
  (void)__builtin_constant_p(no_thread_local->latest = fourth);

  const Logs logs{};
  constexpr Log* folded = logs.standard();
  [] { folded->latest = new int(); }();
  show("folded", fallback.latest);  // CHECK: folded: ordinary
}
