// A library places alike whether or not its header is a system header.
// RUN: %cxx -I %inputs -c -DPREBUILT %s -o %t.o
// DEFINE: %{check} = %inputs -O2 %s %t.o %libs -o %t && %t | FileCheck %s
// RUN: %numatype_cxx -I %{check}
// RUN: %numatype_cxx -isystem %{check}
#include <vendored.hpp>

using namespace vendored;

#ifdef PREBUILT
void vendored::lengthen(Chain& chain) { chain.first = new Cell(); }
void vendored::vendored_lengthen(Chain* chain) noexcept { chain->first = new Cell(); }
#else
#include <show.hpp>

int main() {
  Chain& chain = *new numa<Chain, 1>();
  attach(chain, new Cell());
  show("argument", chain.first);  // CHECK: argument: node 1

  std::string note(40, 'n');
  annotate(&chain, std::move(note));
  show("local", chain.notes[0].data());  // CHECK: local: node 1

  Cell *adopted = new Cell(), *compared = new Cell();
  chain.adopt(adopted);
  chain.starts_with(compared);
  show("adopted", adopted);    // CHECK: adopted: node 1
  show("compared", compared);  // CHECK: compared: ordinary

  lengthen(chain);
  show("prebuilt", chain.first);  // CHECK: prebuilt: node 1
  vendored_lengthen(&chain);
  show("prebuilt C", chain.first);  // CHECK: prebuilt C: node 1
}
#endif
