set(numatype_test_prefix ${PROJECT_BINARY_DIR}/test/prefix)

add_test(NAME install.clean COMMAND ${CMAKE_COMMAND} -E rm -rf ${numatype_test_prefix})
add_test(NAME install.stage
  COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${numatype_test_prefix})
set_tests_properties(install.clean install.stage PROPERTIES FIXTURES_SETUP installed)
set_tests_properties(install.stage PROPERTIES DEPENDS install.clean)

# numatype_add_user_test(<name> <script> [<argument>...] [LABELS <label>...])
#
# Runs a script where the compiler, pkg-config and find_package lead to a fresh install.
function(numatype_add_user_test name script)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" LABELS)
  add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${arg_UNPARSED_ARGUMENTS})
  set(environment
    CXX=set:${CMAKE_CXX_COMPILER}
    CMAKE_GENERATOR=set:Ninja
    CMAKE_PREFIX_PATH=path_list_prepend:${numatype_test_prefix}
    PKG_CONFIG_PATH=path_list_prepend:${numatype_test_prefix}/${CMAKE_INSTALL_LIBDIR}/pkgconfig)
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT_MODIFICATION "${environment}"
    FIXTURES_REQUIRED installed
    LABELS "${arg_LABELS}"
    SKIP_RETURN_CODE 77
    TIMEOUT 3600)
endfunction()

# Has the folder's rerun test take up `binary`, which `test` leaves in the build folder.
function(numatype_rerun_in_guest test binary)
  set_tests_properties(${test} PROPERTIES FIXTURES_SETUP ${test})
  set_property(DIRECTORY APPEND PROPERTY rerun_fixtures ${test})
  set_property(DIRECTORY APPEND PROPERTY rerun_binaries ${CMAKE_CURRENT_BINARY_DIR}/${binary})
endfunction()

# Runs all of the folder's binaries again in one boot of the guest, with the kernel as the judge.
function(numatype_add_rerun_test name)
  get_directory_property(fixtures rerun_fixtures)
  get_directory_property(binaries rerun_binaries)
  numatype_add_user_test(${name} ../support/rerun-in-guest.sh ${binaries} LABELS guest)
  set_property(TEST ${name} APPEND PROPERTY FIXTURES_REQUIRED ${fixtures})
endfunction()

# numatype_add_program_test(<name> <source> [<pkg-config package>])
function(numatype_add_program_test name source)
  numatype_add_user_test(${name} ../support/program.sh
    ${CMAKE_CURRENT_SOURCE_DIR}/${source} ${CMAKE_CURRENT_BINARY_DIR}/${name} ${ARGN})
  numatype_rerun_in_guest(${name} ${name})
endfunction()
