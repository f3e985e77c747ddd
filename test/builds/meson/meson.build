project('user', 'c', 'cpp', default_options: ['cpp_std=c++20', 'werror=true'])
numatype = dependency('numatype')

shelf = shared_library('shelf', 'shelf.cpp', dependencies: numatype)
# Its own code names nothing of numatype's.
facade = shared_library('facade', 'facade.cpp', link_with: shelf, dependencies: numatype)
executable('user', 'user.cpp', '../project/plain.c', link_with: [shelf, facade],
  dependencies: numatype)

own_new = static_library('own_new', '../project/own_new.cpp')
executable('own_new_user', '../project/own_new_user.cpp', link_with: own_new,
  dependencies: numatype)
