# Few of these use the plugin: most call the runtime as the plugin would.

# The compiler must not drop or merge the allocations that are being tested.
add_compile_options(-fno-builtin -fsized-deallocation)
# Lazy binding would not preserve the registers that a guard promises to.
add_link_options(LINKER:-z,now)

add_executable(runtime_tests
  allocation_test.cpp
  capacity_test.cpp
  interface_test.cpp
  lifetime_test.cpp
  machine_test.cpp
  mimalloc_contract.cpp
  owner_test.cpp
  side_table_test.cpp
  stress_test.cpp
  topology_test.cpp
  ${PROJECT_SOURCE_DIR}/runtime/src/owner/side_table.cpp)
target_link_libraries(runtime_tests PRIVATE
  numatype_topology catch_main numatype::numatype)
target_precompile_headers(runtime_tests PRIVATE <catch2/catch.hpp>)
target_compile_options(runtime_tests PRIVATE -O1)

foreach(tag topology owner side-table million interface lifetime small large stress)
  add_test(NAME runtime.${tag} COMMAND runtime_tests "[${tag}]")
endforeach()
add_test(NAME runtime.mimalloc_contract
  COMMAND runtime_tests "[contract],[allocation],[growth],[return]")
add_test(NAME runtime.mimalloc_version
  COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/mimalloc_version_test.cmake)

get_target_property(layers numatype_runtime NUMATYPE_LAYERS)
add_test(NAME runtime.layers
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layers.sh ${PROJECT_SOURCE_DIR}/runtime/src ${layers})

# add_program(<name> <source> [<library>...])
function(add_program name source)
  add_executable(runtime_${name} programs/${source})
  target_link_libraries(runtime_${name} PRIVATE ${ARGN})
endfunction()

# add_condition(<function of conditions.sh> [<argument>...])
function(add_condition name)
  add_test(NAME runtime.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/conditions.sh ${name} ${ARGN})
  set_tests_properties(runtime.${name} PROPERTIES
    SKIP_RETURN_CODE 77
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_CURRENT_BINARY_DIR})
endfunction()

add_program(placed placed.cpp numatype::numatype)
add_program(huge_pages huge_pages.cpp numatype::numatype)
add_program(forbid forbid.cpp)
foreach(name settings seccomp address_limit)
  add_condition(${name})
endforeach()

find_library(NUMATYPE_TEST_JEMALLOC NAMES libjemalloc.so.2)
mark_as_advanced(NUMATYPE_TEST_JEMALLOC)
if(NUMATYPE_TEST_JEMALLOC)
  add_program(placed_with_jemalloc placed.cpp
    -Wl,--no-as-needed ${NUMATYPE_TEST_JEMALLOC} numatype::numatype)
  add_condition(jemalloc ${NUMATYPE_TEST_JEMALLOC})
else()
  add_condition(jemalloc)
endif()

add_library(runtime_replacement SHARED programs/replacement.cpp)
add_program(new_in_library replaced_new.cpp runtime_replacement numatype::numatype)
add_program(new_in_executable replaced_new.cpp numatype::numatype)
target_sources(runtime_new_in_executable PRIVATE programs/replacement.cpp)
add_condition(replaced_new)

add_library(runtime_library MODULE programs/library.cpp)
numatype_enable(runtime_library)
add_program(plain_host host.c ${CMAKE_DL_LIBS})
add_program(linked_host host.c ${CMAKE_DL_LIBS} numatype::numatype)
add_condition(hosts $<TARGET_FILE:runtime_library>)

add_program(tracked_objects tracked_objects.cpp numatype::numatype)

# These need tools, or a sanitizer's library, for the target.
if(NOT CMAKE_CROSSCOMPILING)
  add_condition(under_valgrind $<TARGET_FILE:runtime_library>)
  add_condition(table_scaling)
  set_tests_properties(runtime.table_scaling PROPERTIES LABELS full TIMEOUT 3600)
  add_condition(other_abi
    $<TARGET_OBJECTS:runtime_library> $<TARGET_FILE:numatype_runtime> ${CMAKE_CXX_COMPILER})

  foreach(sanitizer address thread)
    add_program(bugs_under_${sanitizer} planted_bugs.cpp numatype::numatype)
    target_compile_options(runtime_bugs_under_${sanitizer} PRIVATE -fsanitize=${sanitizer})
    target_link_options(runtime_bugs_under_${sanitizer} PRIVATE -fsanitize=${sanitizer})
  endforeach()
  add_condition(sanitizers)

  add_executable(runtime_side_table_under_tsan
    side_table_test.cpp
    ${PROJECT_SOURCE_DIR}/runtime/src/owner/side_table.cpp)
  target_link_libraries(runtime_side_table_under_tsan PRIVATE numatype_topology catch_main)
  target_compile_options(runtime_side_table_under_tsan PRIVATE -O1 -fsanitize=thread)
  target_link_options(runtime_side_table_under_tsan PRIVATE -fsanitize=thread)
  add_test(NAME runtime.side-table.tsan
    COMMAND runtime_side_table_under_tsan "neighbours*,repeats*,a new range*")
endif()

# The tests of a full node need nodes that are small.
set(shapes 2 4 cxl nomem)
set(node_sizes 256 1024 256 256)
foreach(shape memory IN ZIP_LISTS shapes node_sizes)
  numatype_add_guest_test(NAME runtime.guest.${shape} SHAPE ${shape} MEMORY ${memory}
    TARGETS runtime_tests runtime_placed runtime_huge_pages runtime_forbid
    FILES ${CMAKE_CURRENT_SOURCE_DIR}/conditions.sh
    COMMAND "conditions.sh guest_${shape}")
endforeach()
set_property(TEST runtime.guest.2 runtime.guest.cxl APPEND PROPERTY LABELS full)
