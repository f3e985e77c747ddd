// RUN: rm -rf %t && mkdir -p %t/old %t/other && cp %s %t/old/numatype.hpp && cp %s %t/other/numa.hpp
// RUN: not %numatype_cxx -iquote %t/old -DHEADER='"numatype.hpp"' -w -fsyntax-only %s 2>&1 | FileCheck %s
// RUN: not %numatype_cxx -DHEADER='"%t/old/numatype.hpp"' -DBROKEN -fsyntax-only %s 2>&1 | FileCheck %s
// CHECK: error: '{{.*}}old/numatype.hpp' is not numatype's own header{{.*}}numaLib off the include path

// Behind ours it is never read, and a numa of another library is no mistake.
// RUN: %numatype_cxx -idirafter %t/old -DHEADER='"numatype.hpp"' -Werror -fsyntax-only %s
// RUN: %numatype_cxx -DHEADER='"%t/other/numa.hpp"' -Werror -fsyntax-only %s

#if __INCLUDE_LEVEL__ > 0
template <class T, int Node>
class numa;
#else
#include HEADER
numa<int, 0>* counter;
#ifdef BROKEN
numatype::scope* missing;
#endif
#endif
