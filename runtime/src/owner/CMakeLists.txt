target_sources(numatype_runtime PRIVATE
  fibers/early_stacks.cpp
  fibers/fiber_stacks.cpp
  handover.cpp
  mappings/declarations.cpp
  mappings/page_map.cpp
  mappings/records.cpp
  owner.cpp
  peek.cpp
  side_table.cpp)
add_subdirectory(threads)
