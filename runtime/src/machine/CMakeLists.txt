target_sources(numatype_topology PRIVATE
  affinity.cpp
  description.cpp
  discovery.cpp
  hwloc_library.cpp
  hwloc_source.cpp
  id_list.cpp
  mappings.cpp
  memory_policy.cpp
  node_map.cpp
  sysfs.cpp
  topology.cpp)
target_sources(numatype_runtime PRIVATE
  machine.cpp
  map_watchers.cpp
  mapping_list.cpp
  nearness.cpp
  page_locations.cpp)

# hwloc is not linked: see hwloc_library.hpp. A link directory also goes into the run path, which is
# how it is found outside the system's folders.
get_filename_component(hwloc_folder ${NUMATYPE_hwloc_LIBRARY} DIRECTORY)
target_link_directories(numatype_topology INTERFACE ${hwloc_folder})
target_include_directories(numatype_topology SYSTEM PUBLIC
  $<TARGET_PROPERTY:numatype::hwloc,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(numatype_topology PRIVATE ${CMAKE_DL_LIBS})
