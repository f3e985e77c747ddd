target_sources(numatype_runtime PRIVATE
  node_threads.cpp
  positions.cpp
  thread_exit.cpp
  thread_stack.cpp)
