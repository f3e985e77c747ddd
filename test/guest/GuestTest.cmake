set(numatype_guest ${CMAKE_CURRENT_LIST_DIR}/numa-guest)

# numatype_add_guest_test(NAME <name> SHAPE <shape> [MEMORY <MiB a node>]
#                         [TARGETS <target>...] [FILES <file>...] COMMAND <shell command>)
#
# Runs the command in the guest, where the targets and files are in /bin. Where the guest cannot
# run the test is skipped, or in CI fails.
function(numatype_add_guest_test)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "NAME;SHAPE;MEMORY;COMMAND" "TARGETS;FILES")
  set(options -t ${arg_SHAPE})
  if(arg_MEMORY)
    list(APPEND options -m ${arg_MEMORY})
  endif()
  foreach(target IN LISTS arg_TARGETS)
    list(APPEND options -f $<TARGET_FILE:${target}>)
  endforeach()
  foreach(file IN LISTS arg_FILES)
    list(APPEND options -f ${file})
  endforeach()
  add_test(NAME ${arg_NAME} COMMAND ${numatype_guest} ${options} "${arg_COMMAND}"
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${arg_NAME} PROPERTIES SKIP_RETURN_CODE 77 LABELS guest)
endfunction()
