# Memory that does not come from malloc, and fibers' stacks. docs/memory.md has the rules.

foreach(name mmap munmap-and-mremap placed-range memory-resource ucontext)
  numatype_add_program_test(memory.${name} ${name}.cpp)
endforeach()
# The guest has no tbbmalloc, so there oneTBB falls back on malloc.
numatype_add_program_test(memory.tbb-containers tbb-containers.cpp tbb)
numatype_add_rerun_test(memory.guest)
numatype_add_user_test(memory.remap.guest in-guest.sh remap.cpp LABELS guest)

numatype_add_user_test(memory.surroundings surroundings.sh)
numatype_add_user_test(memory.boost-context linked.sh boost-context.cpp boost/context/fiber.hpp
  libboost_context.so libboost_context.a)
numatype_add_user_test(memory.tbb-containers.linked linked.sh tbb-containers.cpp tbb/version.h
  "libtbb.so libtbbmalloc.so" "libtbb.so libtbbmalloc_proxy.so")
numatype_add_user_test(memory.scalable-allocator linked.sh scalable-allocator.cpp tbb/version.h
  libtbbmalloc.so "libtbbmalloc_proxy.so libtbbmalloc.so")
numatype_add_user_test(memory.ordinary-allocator linked.sh ordinary-allocator.cpp numa.h
  libm.so.6 libjemalloc.so.2 libtcmalloc_minimal.so.4 libmimalloc.so libtbbmalloc_proxy.so.2)
