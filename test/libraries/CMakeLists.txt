# Placement inside libraries that know nothing of numatype, with no warning from the plugin.

numatype_add_program_test(libraries.abseil abseil.cpp "absl_flat_hash_map absl_btree")
numatype_add_program_test(libraries.boost boost.cpp)
numatype_add_program_test(libraries.cjson cjson.cpp libcjson)
numatype_add_program_test(libraries.eigen eigen.cpp eigen3)
numatype_add_program_test(libraries.node-containers node-containers.cpp absl_inlined_vector)
numatype_add_program_test(libraries.tinyxml2 tinyxml2.cpp tinyxml2)
numatype_add_program_test(libraries.yaml-cpp yaml-cpp.cpp yaml-cpp)
numatype_add_rerun_test(libraries.guest)

numatype_add_user_test(libraries.googletest googletest.sh LABELS full)

set_property(TEST libraries.guest APPEND PROPERTY LABELS full)
