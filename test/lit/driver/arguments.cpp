// RUN: not %numatype_cxx -fsyntax-only -fplugin-arg-numatype-reprot %s 2>&1 | FileCheck %s -DARGUMENT=reprot
// RUN: not %numatype_cxx -fsyntax-only -fplugin-arg-numatype-no-such %s 2>&1 | FileCheck %s -DARGUMENT=no-such
// RUN: not %numatype_cxx -fsyntax-only -fplugin-arg-numatype-scope= %s 2>&1 | FileCheck %s -DARGUMENT=scope=

// CHECK: error: numatype: unknown argument '-fplugin-arg-numatype-[[ARGUMENT]]'
// CHECK-SAME: report, scope=target, scope=closure, no-<warning> and error=<warning>
// CHECK-SAME: cross-node-store, moved-in-memory, embedded-trivial
