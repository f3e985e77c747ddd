add_executable(topology_tests sysfs_test.cpp description_test.cpp)
target_link_libraries(topology_tests PRIVATE numatype_topology catch_main)
target_precompile_headers(topology_tests PRIVATE <catch2/catch.hpp>)
target_compile_options(topology_tests PRIVATE -O0)
add_test(NAME topology.unit COMMAND topology_tests)

add_executable(topology_probe probe.cpp)
target_link_libraries(topology_probe PRIVATE numatype::numatype)
target_compile_options(topology_probe PRIVATE -O0 -fno-builtin)

add_executable(topology_probe_with_hwloc probe.cpp own_hwloc.cpp)
target_link_libraries(topology_probe_with_hwloc PRIVATE numatype::numatype)
target_compile_options(topology_probe_with_hwloc PRIVATE -O0 -fno-builtin)
set_target_properties(topology_probe_with_hwloc PROPERTIES ENABLE_EXPORTS ON)

# libnumatype exports little of machine.hpp, so this has a copy of its own.
add_executable(topology_promises promises.cpp
  ${PROJECT_SOURCE_DIR}/runtime/src/base/shared_state.cpp
  ${PROJECT_SOURCE_DIR}/runtime/src/machine/machine.cpp)
target_link_libraries(topology_promises PRIVATE numatype_topology)

add_executable(topology_export_xml export_xml.cpp)
target_link_libraries(topology_export_xml PRIVATE numatype::hwloc)

add_test(NAME topology.host
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/host.sh $<TARGET_FILE:numatype_runtime>)
set_property(TEST topology.host PROPERTY ENVIRONMENT_MODIFICATION
  PATH=path_list_prepend:$<TARGET_FILE_DIR:numatype_command>
  PATH=path_list_prepend:${CMAKE_CURRENT_BINARY_DIR})

# topology_export_xml brings hwloc along.
numatype_add_guest_test(NAME topology.guest SHAPE 4 MEMORY 192
  TARGETS topology_probe topology_promises topology_export_xml runtime_forbid
  FILES ../command/expect.sh guest.sh
  COMMAND /bin/guest.sh)

set_property(TEST topology.guest APPEND PROPERTY LABELS full)
