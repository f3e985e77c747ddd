# Each build differs in one respect from Clang 22, C++20, libstdc++ and -O2.

function(add_flags_test name)
  numatype_add_user_test(builds.${name} flags.sh ${CMAKE_CURRENT_BINARY_DIR}/with-${name} ${ARGN})
  numatype_rerun_in_guest(builds.${name} with-${name})
endfunction()

foreach(level O0 O1 O2 O3 Os)
  add_flags_test(${level} -${level})
endforeach()
add_flags_test(debug-info -g)
add_flags_test(cxx17 -std=c++17)
add_flags_test(cxx23 -std=c++23)
add_flags_test(libcxx ${libcxx_flags})
add_flags_test(lto -flto -fuse-ld=lld)
add_flags_test(thin-lto -flto=thin -fuse-ld=lld)
add_flags_test(no-exceptions -fno-exceptions)
add_flags_test(no-rtti -fno-rtti)
add_flags_test(save-temps -save-temps -Wno-unused-command-line-argument)
add_flags_test(openmp -fopenmp)

numatype_add_program_test(builds.numatyping numatyping.cpp)
numatype_add_rerun_test(builds.guest)

foreach(shape static-library shared-library precompiled-header unity c-files own-new-in-archive)
  numatype_add_user_test(builds.${shape} shape.sh ${shape})
endforeach()
foreach(level O0 O2)
  numatype_add_user_test(builds.debugger.${level} debugger.sh -${level})
endforeach()
foreach(script editor-tools enable mismatched-plugin modules plugin-loading stale-objects
    unit-with-errors)
  numatype_add_user_test(builds.${script} ${script}.sh)
endforeach()

numatype_add_user_test(builds.asan sanitizer.sh address overflow heap-buffer-overflow)
numatype_add_user_test(builds.tsan sanitizer.sh thread race "data race")
numatype_add_user_test(builds.forgotten-flag without-plugin.sh ${CMAKE_CXX_COMPILER})
numatype_add_user_test(builds.gcc without-plugin.sh g++)
numatype_add_user_test(builds.clang-19 other-clang.sh 19 LABELS full)

set_property(TEST builds.guest builds.modules builds.stale-objects APPEND PROPERTY LABELS full)
