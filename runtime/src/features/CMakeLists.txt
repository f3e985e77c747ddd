target_sources(numatype_runtime PRIVATE
  remap.cpp
  stats.cpp)
add_subdirectory(audit)
add_subdirectory(rehome)
