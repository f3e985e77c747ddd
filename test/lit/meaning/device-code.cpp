// Code for a device is left as it is: the runtime exists only on the host.
// DEFINE: %{emit} = %numatype_cxx -O0 -S -emit-llvm -o - --offload-device-only
// RUN: %{emit} -x cuda -nocudainc -nocudalib --offload-arch=sm_70 --cuda-feature=+ptx60 %s | FileCheck %s
// RUN: %{emit} -x hip -nogpuinc -nogpulib --offload-arch=gfx90a %s | FileCheck %s
// RUN: %{emit} -fopenmp -fopenmp-targets=x86_64-pc-linux-gnu %s | FileCheck %s
// CHECK-NOT: numatype_
// CHECK: define {{.*}}4grow
// CHECK-NOT: numatype_

#ifdef _OPENMP
#define DEVICE
#pragma omp begin declare target
#else
#define DEVICE __attribute__((device))
#endif

DEVICE float* allocate();

struct Buffer {
  float* cells;
  DEVICE void grow();
};

DEVICE void Buffer::grow() { cells = allocate(); }

#ifdef _OPENMP
#pragma omp end declare target
#endif
