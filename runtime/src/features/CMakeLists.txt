target_sources(numatype_runtime PRIVATE
  mappings/allocator_code.cpp
  mappings/cut_mappings.cpp
  mappings/mapping_budget.cpp
  mappings/mapping_calls.cpp
  mappings/placed_range.cpp
  mappings/record_changes.cpp
  memory_resource.cpp
  page_moves.cpp
  remap.cpp
  stats.cpp
  tbb/containers.cpp
  tbb/free_handlers.cpp
  tbb/scalable_allocator.cpp)
add_subdirectory(audit)
add_subdirectory(rehome)
