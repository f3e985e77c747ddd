// A table of labels is shared by all copies of its function, so that function is not renamed.
// Its callers cannot tell which copy they get, and guard it.
// RUN: %cxx -O0 -c -DPREBUILT %s -o %t.o
// RUN: %numatype_cxx -O0 %t.o %s %libs -o %t && %t | FileCheck %s
// RUN: %numatype_cxx -O2 %t.o %s %libs -o %t && %t | FileCheck %s
// RUN: %numatype_cxx -O2 %s %t.o %libs -o %t && %t | FileCheck %s
struct Counter {
  int* digits = nullptr;

  int count(const char* steps) {
    static void* const actions[] = {&&done, &&reset, &&increment};
    int taken = 0;
  next:
    goto* actions[steps[taken++] - '0'];
  reset:
    digits = new int(0);
    goto next;
  increment:
    ++*digits;
    goto next;
  done:
    return *digits * 100 + taken;
  }
};

int count_in_library(const char* steps);

#ifdef PREBUILT
int count_in_library(const char* steps) { return Counter().count(steps); }
#else
#include <show.hpp>

int main() {
  Counter* counter = new numa<Counter, 1>();
  std::printf("%d %d\n", counter->count("12220"), count_in_library("120"));  // CHECK: 305 103
  show("digits", counter->digits);  // CHECK: digits: node 1
}
#endif
