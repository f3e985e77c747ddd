// Marks are invisible to coverage, profiling and debug information.
// RUN: %numatype_cxx -O2 -g -fprofile-instr-generate -fcoverage-mapping %s %libs -o %t
// RUN: env LLVM_PROFILE_FILE=%t.profraw %t | FileCheck %s
// RUN: llvm-profdata merge %t.profraw -o %t.profdata
// RUN: llvm-cov show %t -instr-profile=%t.profdata %s | FileCheck %s --check-prefix=COUNTS
// RUN: %numatype_cxx -O2 -g -Werror -fprofile-instr-use=%t.profdata %s %libs -o %t && %t | FileCheck %s
#include <show.hpp>

struct Stack {
  int* top = nullptr;
};

int main() {
  Stack* stack = new numa<Stack, 1>();
  for (int i = 0; i < 3; ++i) {
    // COUNTS: [[@LINE+1]]| 3|
    stack->top = i % 2 != 0 ? new int() : new int[2];
  }
  show("top", stack->top);  // CHECK: top: node 1
}
