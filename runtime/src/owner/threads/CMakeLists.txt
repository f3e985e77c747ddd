target_sources(numatype_runtime PRIVATE
  viewpoint.cpp)
