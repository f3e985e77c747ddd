# Work that passes between threads. docs/threads.md has the rules.

foreach(name new-threads join-node)
  numatype_add_program_test(threads.${name} ${name}.cpp)
endforeach()
numatype_add_rerun_test(threads.guest)

numatype_add_user_test(threads.prebuilt-pool prebuilt-pool.sh)
numatype_add_user_test(threads.openmp openmp.sh)
