add_executable(command_tests contest_test.cpp placeholders_test.cpp plan_test.cpp)
target_link_libraries(command_tests PRIVATE numatype_command_parts catch_main)
target_compile_options(command_tests PRIVATE -O0)
add_test(NAME command.unit COMMAND command_tests)

add_executable(command_probe probe.cpp)
set_target_properties(command_probe PROPERTIES OUTPUT_NAME probe)
target_link_libraries(command_probe PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

add_executable(command_pins pins_probe.cpp)
set_target_properties(command_pins PROPERTIES OUTPUT_NAME pins)
target_link_libraries(command_pins PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
add_library(command_waits_for_thread MODULE waits_for_thread.cpp)

function(command_test name script)
  add_test(NAME command.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh ${ARGN})
  set_property(TEST command.${name} PROPERTY ENVIRONMENT_MODIFICATION
    PATH=path_list_prepend:$<TARGET_FILE_DIR:numatype_command>
    PATH=path_list_prepend:$<TARGET_FILE_DIR:command_probe>)
  set_tests_properties(command.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 400)
endfunction()

foreach(script affinity arguments jvm postgresql tune tune-failures tune-server)
  command_test(${script} ${script})
endforeach()
command_test(jvm.guest jvm ${numatype_guest})
set_property(TEST command.jvm.guest PROPERTY LABELS guest full)
add_test(NAME command.installed
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed.sh ${PROJECT_BINARY_DIR})

set(allocators)
foreach(library libmimalloc.so.2 libmimalloc.so.3 libjemalloc.so.2 libtbbmalloc_proxy.so.2
    libtcmalloc_minimal.so.4)
  find_library(NUMATYPE_${library} ${library})
  mark_as_advanced(NUMATYPE_${library})
  if(NUMATYPE_${library})
    list(APPEND allocators ${NUMATYPE_${library}})
  endif()
endforeach()

numatype_add_guest_test(NAME command.run-and-info.2 SHAPE 2
  TARGETS numatype_command numatype_pinning command_probe command_pins runtime_forbid
  FILES expect.sh guest-info.sh guest-run.sh ${allocators}
  COMMAND "/bin/guest-info.sh 2 && CI=$ENV{CI} /bin/guest-run.sh")

foreach(shape 4 cxl nomem)
  numatype_add_guest_test(NAME command.info.${shape} SHAPE ${shape} MEMORY 192
    TARGETS numatype_command command_probe
    FILES expect.sh guest-info.sh
    COMMAND "/bin/guest-info.sh ${shape}")
endforeach()
set_property(TEST command.run-and-info.2 command.info.4 command.info.nomem
  APPEND PROPERTY LABELS full)
