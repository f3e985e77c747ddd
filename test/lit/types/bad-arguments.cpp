// RUN: not %numatype_cxx -fsyntax-only -DTYPE='numa<int, 32>' %s 2>&1 | FileCheck %s
// RUN: not %numatype_cxx -fsyntax-only -DTYPE='numa<int, numatype::ordinary>' %s 2>&1 | FileCheck %s
// RUN: not %numatype_cxx -fsyntax-only -DTYPE='thread_numa<32>' %s 2>&1 | FileCheck %s
// RUN: not %numatype_cxx -fsyntax-only -DTYPE='thread_numa<numatype::interleaved>' %s 2>&1 | FileCheck %s
// CHECK: error: static assertion failed{{.*}}0 to 31
// RUN: %numatype_cxx -fsyntax-only -DTYPE='numa<int, 31>' %s
#include <numatype.hpp>

TYPE object;
