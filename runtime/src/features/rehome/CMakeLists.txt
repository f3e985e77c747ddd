target_sources(numatype_runtime PRIVATE
  blocks.cpp
  rehome.cpp
  walk.cpp)
