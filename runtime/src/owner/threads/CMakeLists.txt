target_sources(numatype_runtime PRIVATE
  followed_locks.cpp
  initialisers.cpp
  joining.cpp
  new_threads.cpp
  openmp.cpp
  scopes.cpp
  viewpoint.cpp)
