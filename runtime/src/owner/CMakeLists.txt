target_sources(numatype_runtime PRIVATE
  handover.cpp
  owner.cpp
  peek.cpp
  side_table.cpp)
add_subdirectory(threads)
