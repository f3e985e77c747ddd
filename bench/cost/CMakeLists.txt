# The programs of `bench/run cost`. None is part of the default build.

find_package(benchmark CONFIG QUIET)
find_package(nlohmann_json CONFIG QUIET)
find_path(NUMATYPE_callgrind_INCLUDE_DIR valgrind/callgrind.h)
find_library(NUMATYPE_jemalloc_LIBRARY jemalloc)
find_library(NUMATYPE_memkind_LIBRARY memkind)
if(NOT (benchmark_FOUND AND nlohmann_json_FOUND AND NUMATYPE_callgrind_INCLUDE_DIR
        AND NUMATYPE_jemalloc_LIBRARY))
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

# The ways to compile a workload. Those that begin with "plain" do without the plugin.
set(cost_codes plain target closure traced plain_cf cf plain_os os)

function(cost_compile_as target code)
  if(code STREQUAL closure)
    numatype_enable(${target} SCOPE closure)
  elseif(code STREQUAL traced)
    cost_enable(${target} PROFILE)
  elseif(NOT code MATCHES "^plain")
    cost_enable(${target})
  endif()
  if(code MATCHES "cf$")
    target_compile_options(${target} PRIVATE -fcf-protection)
  elseif(code MATCHES "os$")
    target_compile_options(${target} PRIVATE -Os)
  endif()
  if(NOT code STREQUAL plain)
    cost_hide_from_linters(${target})
  endif()
endfunction()

# The driver is compiled in the same ways, as all of a user's target would be.
foreach(code IN LISTS cost_codes)
  add_library(cost_measure_${code} OBJECT variants/measure.cpp)
  cost_compile_as(cost_measure_${code} ${code})
endforeach()

foreach(main plain wired unplaced beside placed)
  add_library(cost_main_${main} OBJECT variants/${main}.cpp)
endforeach()
add_library(cost_main_closure OBJECT variants/beside.cpp)
target_link_libraries(cost_main_wired PUBLIC mimalloc)
cost_enable(cost_main_unplaced)
cost_enable(cost_main_beside)
cost_enable(cost_main_placed)
cost_enable(cost_main_closure SCOPE closure)
cost_hide_from_linters(cost_main_closure)

function(cost_link workload variant code main)
  add_executable(cost_${workload}_${variant})
  target_link_libraries(cost_${workload}_${variant}
    PRIVATE cost_measure_${code} cost_main_${main} cost_${workload}_${code}_code)
endfunction()

# Defines the programs cost_<workload>_<variant>.
function(cost_workload workload source)
  foreach(code IN LISTS cost_codes)
    add_library(cost_${workload}_${code}_code OBJECT ${source})
    target_link_libraries(cost_${workload}_${code}_code PRIVATE nlohmann_json::nlohmann_json)
    cost_compile_as(cost_${workload}_${code}_code ${code})
  endforeach()
  #                     variant     code     main
  cost_link(${workload} plain       plain    plain)
  cost_link(${workload} wired       plain    wired)
  cost_link(${workload} unplaced    target   unplaced)
  cost_link(${workload} beside      target   beside)
  cost_link(${workload} placed      target   placed)
  cost_link(${workload} closure     closure  closure)
  cost_link(${workload} traced      traced   placed)
  cost_link(${workload} plain_cf    plain_cf plain)
  cost_link(${workload} unplaced_cf cf       unplaced)
  cost_link(${workload} beside_cf   cf       beside)
  cost_link(${workload} plain_os    plain_os plain)
  cost_link(${workload} unplaced_os os       unplaced)
  cost_link(${workload} beside_os   os       beside)
endfunction()

foreach(workload vectors strings map unordered_map lru tree_member tree_static virtual_calls
                 function_calls tiny_virtual json_parse json_build regex)
  cost_workload(${workload} workloads/${workload}.cpp)
endforeach()
add_subdirectory(real_code)

function(cost_allocator name)
  add_executable(cost_allocator_${name} allocators/${name}.cpp)
  target_link_libraries(cost_allocator_${name} PRIVATE benchmark::benchmark ${ARGN})
endfunction()

cost_allocator(numatype)
cost_allocator(mimalloc mimalloc)
cost_allocator(glibc)
cost_allocator(jemalloc ${NUMATYPE_jemalloc_LIBRARY} numatype::libnuma)
if(NUMATYPE_memkind_LIBRARY)  # Debian 13 has none.
  cost_allocator(memkind ${NUMATYPE_memkind_LIBRARY})
endif()
cost_allocator(pmr numatype::libnuma)
cost_allocator(libnuma numatype::libnuma)
cost_enable(cost_allocator_numatype)

foreach(program big_tree many_threads start_up)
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
add_executable(cost_replicas programs/replicas.cpp)
cost_enable(cost_replicas)

# bench/run compiles this unit itself, to time the compiler. The target is for linters.
add_library(cost_template_heavy OBJECT programs/template_heavy.cpp)
