// Deep nesting neither overflows the compiler's stack nor takes exponential time.
// RUN: %numatype_cxx -S -emit-llvm -o - %s | FileCheck %s

#define CASES_10(n) case n##0: case n##1: case n##2: case n##3: case n##4: case n##5: case n##6: case n##7: case n##8: case n##9:
#define CASES_100(n) CASES_10(n##0) CASES_10(n##1) CASES_10(n##2) CASES_10(n##3) CASES_10(n##4) CASES_10(n##5) CASES_10(n##6) CASES_10(n##7) CASES_10(n##8) CASES_10(n##9)
#define CASES_1000(n) CASES_100(n##0) CASES_100(n##1) CASES_100(n##2) CASES_100(n##3) CASES_100(n##4) CASES_100(n##5) CASES_100(n##6) CASES_100(n##7) CASES_100(n##8) CASES_100(n##9)
#define CASES_5000(n) CASES_1000(n##0) CASES_1000(n##1) CASES_1000(n##2) CASES_1000(n##3) CASES_1000(n##4)

// CHECK-LABEL: define {{.*}} @_Z6chooseRPii
// CHECK: @numatype_abi1_new.
void choose(int*& slot, int key) {
  switch (key) {
    CASES_5000(1) CASES_5000(2) CASES_5000(3) CASES_5000(4) slot = new int;
  }
}

#define NEST_1(code) [&] { code; }()
#define NEST_4(code) NEST_1(NEST_1(NEST_1(NEST_1(code))))

// CHECK-LABEL: define {{.*}} @_Z4nest
// CHECK: @numatype_abi1_new.
void nest(int** a, int** b, int** c, int** d, int** e, int** f) {
  int* first = new int;
  *a = first;
  NEST_4(NEST_4(NEST_4(NEST_4(*a = *b = *c = *d = *e = *f = new int))));
}
