// A crash inside the plugin names the function that it was rewriting. The preloaded library makes
// a function of Clang's abort, one that here only the plugin calls.
// RUN: %cxx -shared -fPIC -DFAULT %s -o %t.so
// RUN: not env LD_PRELOAD=%t.so %numatype_cxx -fsyntax-only -fno-crash-diagnostics %s 2>&1 | FileCheck %s

#ifdef FAULT
void create_pseudo_object() asm(
    "_ZN5clang16PseudoObjectExpr6CreateERKNS_10ASTContextEPNS_4ExprEN4llvm8ArrayRefIS5_EEj");
void create_pseudo_object() { __builtin_trap(); }
#else
namespace forest {
struct Tree {
  int* root;
  void plant();
};
// CHECK: crash.cpp:[[@LINE+1]]:{{[0-9]+}}: numatype: rewriting 'forest::Tree::plant'
void Tree::plant() { root = new int(); }
}  // namespace forest
#endif
