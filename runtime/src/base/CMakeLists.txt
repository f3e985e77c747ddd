target_sources(numatype_topology PRIVATE
  messages.cpp
  permanent_memory.cpp
  settings.cpp)
target_sources(numatype_runtime PRIVATE
  links.cpp
  shared_state.cpp)
