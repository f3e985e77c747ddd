# The runtime in a process that does what servers do. None of these uses the plugin.

# The compiler must not drop or merge the allocations that are being tested.
add_compile_options(-O1 -fno-builtin $<$<COMPILE_LANGUAGE:CXX>:-fsized-deallocation>)

# add_server_program(<name> <source> [<library>...])
function(add_server_program name source)
  add_executable(server_${name} ${source})
  target_link_libraries(server_${name} PRIVATE ${ARGN})
endfunction()

add_server_program(idle_plain programs/idle.cpp)
add_server_program(idle_linked programs/idle.cpp numatype::numatype)
add_library(server_journal SHARED programs/journal.c)
add_library(server_slow_to_load MODULE programs/slow_to_load.c)
add_library(server_counting_allocator MODULE programs/counting_allocator.c)

set(limit_kib 2097152)
add_executable(server_tests
  binding_test.cpp
  caches_test.cpp
  errno_test.cpp
  first_use_test.cpp
  footprint_test.cpp
  fork_test.cpp
  limits_test.cpp
  neighbours_test.cpp
  proportion_test.cpp
  remap_progress_test.cpp
  signal_test.cpp)
# The later library is initialized first, so the journal's fork handlers are older than any that
# the runtime's constructors register. That is the order in which they can deadlock. CMake would
# move the runtime's target to the end, so its file is named.
target_link_libraries(server_tests PRIVATE
  $<TARGET_FILE:numatype_runtime> server_journal numatype::numatype
  catch_main ${CMAKE_DL_LIBS})
target_precompile_headers(server_tests PRIVATE <catch2/catch.hpp>)
target_compile_definitions(server_tests PRIVATE
  LIMIT_KIB=${limit_kib}
  IDLE_PLAIN="$<TARGET_FILE:server_idle_plain>"
  IDLE_LINKED="$<TARGET_FILE:server_idle_linked>"
  SLOW_TO_LOAD="$<TARGET_FILE:server_slow_to_load>")
get_target_property(mimalloc_release numatype_mimalloc NUMATYPE_RELEASE)
set_source_files_properties(limits_test.cpp PROPERTIES
  COMPILE_DEFINITIONS MIMALLOC_RELEASE=${mimalloc_release})
# Lazy binding takes KiBs of stack, and the test's own would be blamed on the runtime.
target_link_options(server_tests PRIVATE LINKER:-z,now LINKER:--export-dynamic-symbol=while_loading)
add_dependencies(server_tests
  server_idle_plain server_idle_linked server_slow_to_load server_counting_allocator)

foreach(tag caches footprint limits neighbours proportion short-lived first-use errno fork signals)
  add_test(NAME server.${tag} COMMAND server_tests "[${tag}]")
endforeach()
set_tests_properties(server.signals PROPERTIES
  ENVIRONMENT LD_PRELOAD=$<TARGET_FILE:server_counting_allocator>)

# add_limited_test(<tag> <option of ulimit> <KiB>): the limit is set before the runtime starts.
function(add_limited_test tag option kibibytes)
  add_test(NAME server.${tag}.ulimit${option}
    COMMAND sh -c "ulimit ${option} ${kibibytes} && exec \"$0\" '[${tag}]'"
      $<TARGET_FILE:server_tests>)
endfunction()

add_limited_test(limits -v ${limit_kib})
add_limited_test(limits -d ${limit_kib})
# A generous limit must not put the runtime on a slower path.
add_limited_test(short-lived -d 500000000)

add_server_program(locked programs/locked.c numatype::numatype)
# mimalloc 3 maps a table as it starts: 2 MiB on x86-64, and 4 on AArch64, where libraries are
# also spaced for large pages.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  target_compile_definitions(server_locked PRIVATE LOCKED_MIB=14)
else()
  target_compile_definitions(server_locked PRIVATE
    LOCKED_MIB=$<IF:$<VERSION_LESS:${mimalloc_VERSION},3>,8,10>)
endif()
add_test(NAME server.mlockall COMMAND server_locked)
set_tests_properties(server.mlockall PROPERTIES SKIP_RETURN_CODE 77)

add_server_program(respawn programs/respawn.c numatype::numatype)
add_test(NAME server.fork-in-handler COMMAND server_respawn)
set_tests_properties(server.fork-in-handler PROPERTIES TIMEOUT 60)

add_server_program(own_mimalloc programs/own_mimalloc.cpp numatype::numatype ${CMAKE_DL_LIBS})
add_test(NAME server.mimalloc.hidden COMMAND server_own_mimalloc absent)
add_test(NAME server.mimalloc.silent COMMAND server_own_mimalloc absent)
set_tests_properties(server.mimalloc.silent PROPERTIES
  ENVIRONMENT "MIMALLOC_VERBOSE=1;MIMALLOC_SHOW_STATS=1"
  FAIL_REGULAR_EXPRESSION ".")

find_library(NUMATYPE_TEST_MIMALLOC NAMES libmimalloc.so.2 libmimalloc.so.3)
mark_as_advanced(NUMATYPE_TEST_MIMALLOC)
if(NUMATYPE_TEST_MIMALLOC)
  add_server_program(linked_mimalloc programs/own_mimalloc.cpp
    -Wl,--no-as-needed ${NUMATYPE_TEST_MIMALLOC} numatype::numatype ${CMAKE_DL_LIBS})
  add_test(NAME server.mimalloc.linked COMMAND server_linked_mimalloc present)
  add_test(NAME server.mimalloc.preloaded COMMAND server_own_mimalloc present)
  set_tests_properties(server.mimalloc.preloaded PROPERTIES
    ENVIRONMENT LD_PRELOAD=${NUMATYPE_TEST_MIMALLOC})
else()
  add_test(NAME server.mimalloc.preloaded
    COMMAND sh -c "echo 'cannot run: mimalloc is not installed'; [ -z \"$CI\" ] && exit 77")
  set_tests_properties(server.mimalloc.preloaded PROPERTIES SKIP_RETURN_CODE 77)
endif()

add_server_program(stress stress/main.cpp numatype::numatype)
target_link_options(server_stress PRIVATE LINKER:-z,now)  # It calls guards.
add_test(NAME server.stress COMMAND server_stress 1 3)

numatype_add_guest_test(NAME server.guest SHAPE 4 TARGETS server_tests server_stress
  COMMAND "server_tests '[guest]' && server_stress 2 5")

# Each long run has a new seed, which it prints.
add_test(NAME server.guest.long-stress
  COMMAND ${numatype_guest} -t 4 -s 900 -f $<TARGET_FILE:server_stress>
    "server_stress $(date +%s) 600")
set_tests_properties(server.guest.long-stress PROPERTIES
  SKIP_RETURN_CODE 77 LABELS "guest;full" TIMEOUT 1000)

set_property(TEST server.guest APPEND PROPERTY LABELS full)
