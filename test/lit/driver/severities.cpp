// A warning can be switched off or made an error, by name or with all the others.
// RUN: %numatype_cxx -fsyntax-only -Xclang -verify=warns %s
// RUN: %numatype_cxx -fsyntax-only -Xclang -verify=fails %s -Werror
// RUN: %numatype_cxx -fsyntax-only -Xclang -verify=fails %s -fplugin-arg-numatype-error=cross-node-store
// RUN: %numatype_cxx -fsyntax-only -Xclang -verify=quiet %s -fplugin-arg-numatype-no-cross-node-store -Werror
// RUN: %numatype_cxx -fsyntax-only -Xclang -verify=quiet %s -w
// RUN: %numatype_cxx -fsyntax-only -Xclang -verify=warns %s -fplugin-arg-numatype-no-moved-in-memory
// quiet-no-diagnostics
#include <numatype/numa.hpp>

struct List {
  List* next;
};

void link(numa<List, 0>& a, numa<List, 1>& far) {
  a.next = far.next;  // warns-warning {{on node 1}} fails-error {{on node 1}}
}
