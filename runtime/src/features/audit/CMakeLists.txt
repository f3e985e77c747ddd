target_sources(numatype_runtime PRIVATE
  address_space.cpp
  audit.cpp
  block_judge.cpp
  block_ledger.cpp
  block_sizes.cpp
  class_layout.cpp
  dynamic_type.cpp
  fault_guard.cpp
  findings.cpp
  loaded_tables.cpp
  member_paths.cpp
  shapes.cpp
  walk_containers.cpp
  walk_pointers.cpp
  walk_templates.cpp
  walker.cpp)
