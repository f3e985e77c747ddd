add_library(audit_hidden_parts SHARED hidden_parts.cpp)
target_compile_options(audit_hidden_parts PRIVATE -O0)
numatype_enable(audit_hidden_parts)

add_executable(audit_tests
  garbage_test.cpp kernel_test.cpp library_test.cpp members_test.cpp nodes_test.cpp)
target_link_libraries(audit_tests PRIVATE audit_hidden_parts catch_main)
target_compile_options(audit_tests PRIVATE -O0)
numatype_enable(audit_tests)
add_test(NAME audit.walk COMMAND audit_tests)

function(add_dialect_test name standard)
  add_executable(audit_${name} dialects.cpp hidden_parts.cpp)
  set_target_properties(audit_${name} PROPERTIES CXX_STANDARD ${standard})
  target_compile_options(audit_${name} PRIVATE -O0 ${ARGN})
  add_test(NAME audit.${name} COMMAND audit_${name})
endfunction()

add_dialect_test(bare_cxx17 17 -fno-exceptions -fno-rtti)
numatype_enable(audit_bare_cxx17)

add_dialect_test(no_plugin 20)
target_link_libraries(audit_no_plugin PRIVATE numatype::runtime $<TARGET_OBJECTS:numatype_interpose>)
add_dependencies(audit_no_plugin numatype_interpose)

if(NUMATYPE_HAVE_LIBCXX)
  add_dialect_test(libcxx 23 -stdlib=libc++)
  numatype_enable(audit_libcxx)
  target_link_options(audit_libcxx PRIVATE ${libcxx_flags})
endif()

file(GLOB cases CONFIGURE_DEPENDS ../cases/*/*pp)
add_custom_command(OUTPUT audited_cases.cpp
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/audited_cases.py
    ${CMAKE_CURRENT_SOURCE_DIR}/.. audited_cases.cpp
  DEPENDS audited_cases.py ${cases}
  VERBATIM)
add_executable(audited_cases audited_cases.cpp)
target_include_directories(audited_cases PRIVATE .)
target_compile_options(audited_cases PRIVATE -O0)
numatype_enable(audited_cases)

numatype_add_guest_test(NAME audit.kernel SHAPE 4
  TARGETS audit_tests audited_cases example_sharded_store runtime_forbid
  FILES guest.sh ../command/expect.sh
  COMMAND "/bin/guest.sh")

set_property(TEST audit.kernel APPEND PROPERTY LABELS full)
