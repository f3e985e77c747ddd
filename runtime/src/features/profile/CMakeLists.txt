target_sources(numatype_runtime PRIVATE
  allocations.cpp
  block_table.cpp
  endings.cpp
  front_caches.cpp
  samples.cpp
  sites.cpp
  start.cpp
  thread_notes.cpp
  strays/levels.cpp
  strays/results.cpp
  strays/scanner.cpp
  strays/search.cpp
  traffic/accesses.cpp
  traffic/modelled_machine.cpp
  traffic/sharing.cpp)
