# The targets that numatype_enable uses, as an installed package also defines them.

add_library(numatype::plugin ALIAS numatype_plugin)
set_target_properties(numatype_plugin PROPERTIES
  NUMATYPE_CLANG_VERSION ${CMAKE_CXX_COMPILER_VERSION})

# Objects depend on this stamp. Ninja would not see that the absolute path in a dependency file is
# the plugin that it builds, nor wait for a library to be linked before it compiles.
set(stamp ${PROJECT_BINARY_DIR}/plugin.stamp)
add_custom_command(OUTPUT ${stamp} COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
  DEPENDS numatype_plugin $<TARGET_FILE:numatype_plugin> VERBATIM)
add_custom_target(numatype_plugin_stamp DEPENDS ${stamp})
set(rebuild_trigger plugin.stamp)
configure_file(cmake/plugin_dependency.h.in plugin_dependency.h @ONLY)
set_target_properties(numatype_plugin PROPERTIES
  NUMATYPE_DEPENDENCY_HEADER ${PROJECT_BINARY_DIR}/plugin_dependency.h)

# A copy, because CMake would link an object library's own file before every archive.
set(numatype_interposers_file ${PROJECT_BINARY_DIR}/interpose.o)
add_custom_command(OUTPUT ${numatype_interposers_file}
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_OBJECTS:numatype_interpose> ${numatype_interposers_file}
  DEPENDS numatype_interpose $<TARGET_OBJECTS:numatype_interpose> VERBATIM)
add_custom_target(numatype_interposers_copy DEPENDS ${numatype_interposers_file})

_numatype_add_link_target(${numatype_interposers_file} GLOBAL)
add_dependencies(numatype::interposers numatype_interposers_copy)
