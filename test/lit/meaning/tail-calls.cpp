// A guard leaves a tail call a jump, so a long chain of them needs no more stack than before.
// RUN: %numatype_cxx -O2 %s %libs -o %t && %t | FileCheck %s
#include <show.hpp>

struct State;
using Handler = int (*)(State&, long);

struct State {
  int* latest = nullptr;
  Handler next = nullptr;

  virtual int dispatch(State** all, long steps) {
    if (steps == 0) latest = new int();
    return steps == 0 ? 7 : all[steps & 1]->dispatch(all, steps - 1);
  }
  int relay(long steps) { return next(*this, steps - 1); }
};

int handle(State& state, long steps) { return steps == 0 ? 8 : state.relay(steps); }

int main() {
  for (State* state : {new State(), static_cast<State*>(new numa<State, 1>())}) {
    State* all[] = {state, state};
    State** volatile hidden = all;
    state->next = handle;
    std::printf("%d %d\n", state->dispatch(hidden, 10'000'000), hidden[0]->relay(10'000'000));
    show("latest", state->latest);
  }
  // CHECK: 7 8
  // CHECK-NEXT: latest: ordinary
  // CHECK-NEXT: 7 8
  // CHECK-NEXT: latest: node 1
}
