# The programs of `bench/run cost`. None is part of the default build.

find_package(benchmark CONFIG QUIET)
find_package(nlohmann_json CONFIG QUIET)
find_path(NUMATYPE_callgrind_INCLUDE_DIR valgrind/callgrind.h)
find_library(NUMATYPE_jemalloc_LIBRARY jemalloc)
find_library(NUMATYPE_memkind_LIBRARY memkind)
if(NOT (benchmark_FOUND AND nlohmann_json_FOUND AND NUMATYPE_callgrind_INCLUDE_DIR
        AND NUMATYPE_jemalloc_LIBRARY AND NUMATYPE_memkind_LIBRARY))
  message(STATUS "The cost table is left out. `cmake/install-dependencies cost` installs its needs.")
  return()
endif()

include_directories(..)
include_directories(SYSTEM ${NUMATYPE_callgrind_INCLUDE_DIR})

# A target whose sources may use numa<>.
function(cost_enable target)
  numatype_enable(${target} ${ARGN})
  target_compile_definitions(${target} PRIVATE COST_PLACEABLE)
endfunction()

# Another build of sources that linters already see through some other target.
function(cost_hide_from_linters)
  set_target_properties(${ARGN} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

# The driver is compiled the same three ways as the workloads, as all of a user's target would be.
foreach(code plain target closure)
  add_library(cost_measure_${code} OBJECT variants/measure.cpp)
endforeach()
numatype_enable(cost_measure_target)
numatype_enable(cost_measure_closure SCOPE closure)
cost_hide_from_linters(cost_measure_target cost_measure_closure)

foreach(variant plain wired unplaced beside placed)
  add_library(cost_variant_${variant} OBJECT variants/${variant}.cpp)
endforeach()
add_library(cost_variant_closure OBJECT variants/beside.cpp)
target_link_libraries(cost_variant_wired PUBLIC mimalloc)
cost_enable(cost_variant_unplaced)
cost_enable(cost_variant_beside)
cost_enable(cost_variant_placed)
cost_enable(cost_variant_closure SCOPE closure)
cost_hide_from_linters(cost_variant_closure)

function(cost_link workload code)
  foreach(variant IN LISTS ARGN)
    add_executable(cost_${workload}_${variant})
    target_link_libraries(cost_${workload}_${variant}
      PRIVATE cost_measure_${code} cost_variant_${variant} cost_${workload}_${code}_code)
  endforeach()
endfunction()

add_library(cost_measure_traced ALIAS cost_measure_target)
add_library(cost_variant_traced ALIAS cost_variant_placed)

# Each workload is compiled four ways, and linked seven ways as cost_<workload>_<variant>.
foreach(workload vectors strings map unordered_map lru tree_member tree_static virtual_calls
                 function_calls tiny_virtual json_parse json_build regex)
  foreach(code plain target closure traced)
    add_library(cost_${workload}_${code}_code OBJECT workloads/${workload}.cpp)
    target_link_libraries(cost_${workload}_${code}_code PRIVATE nlohmann_json::nlohmann_json)
  endforeach()
  cost_enable(cost_${workload}_target_code)
  numatype_enable(cost_${workload}_closure_code SCOPE closure)
  cost_enable(cost_${workload}_traced_code PROFILE)
  cost_hide_from_linters(cost_${workload}_target_code cost_${workload}_closure_code
    cost_${workload}_traced_code)

  cost_link(${workload} plain plain wired)
  cost_link(${workload} target unplaced beside placed)
  cost_link(${workload} closure closure)
  cost_link(${workload} traced traced)
endforeach()

function(cost_allocator name)
  add_executable(cost_allocator_${name} allocators/${name}.cpp)
  target_link_libraries(cost_allocator_${name} PRIVATE benchmark::benchmark ${ARGN})
endfunction()

cost_allocator(numatype)
cost_allocator(mimalloc mimalloc)
cost_allocator(glibc)
cost_allocator(jemalloc ${NUMATYPE_jemalloc_LIBRARY} numatype::libnuma)
cost_allocator(memkind ${NUMATYPE_memkind_LIBRARY})
cost_allocator(pmr numatype::libnuma)
cost_allocator(libnuma numatype::libnuma)
cost_enable(cost_allocator_numatype)

foreach(program big_tree start_up)
  add_executable(cost_${program}_plain programs/${program}.cpp)
  add_executable(cost_${program}_placed programs/${program}.cpp)
  cost_enable(cost_${program}_placed)
  cost_hide_from_linters(cost_${program}_plain)
endforeach()
add_executable(cost_big_tree_traced programs/big_tree.cpp)
cost_enable(cost_big_tree_traced PROFILE)
cost_hide_from_linters(cost_big_tree_traced)
add_executable(cost_start_up_unplaced programs/start_up.cpp)
numatype_enable(cost_start_up_unplaced)
cost_hide_from_linters(cost_start_up_unplaced)

# bench/run compiles this unit itself, to time the compiler. The target is for linters.
add_library(cost_template_heavy OBJECT programs/template_heavy.cpp)
