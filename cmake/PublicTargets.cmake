# The targets that numatype_enable uses, as an installed package also defines them.

if(TARGET numatype_plugin)
  add_library(numatype::plugin ALIAS numatype_plugin)
  set_target_properties(numatype_plugin PROPERTIES
    NUMATYPE_CLANG_VERSION ${CMAKE_CXX_COMPILER_VERSION})

  # Objects depend on this stamp. Ninja would not see that the absolute path in a dependency file is
  # the plugin that it builds, nor wait for a library to be linked before it compiles.
  set(stamp ${PROJECT_BINARY_DIR}/plugin.stamp)
  add_custom_command(OUTPUT ${stamp} COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
    DEPENDS numatype_plugin $<TARGET_FILE:numatype_plugin> VERBATIM)
  add_custom_target(numatype_plugin_stamp DEPENDS ${stamp})
  set_target_properties(numatype_plugin PROPERTIES NUMATYPE_STAMP ${stamp})
endif()

# The runtime, and for an executable the interposers: in a shared library they would lose to a
# preloaded allocator.
add_library(numatype_numatype INTERFACE)
add_library(numatype::numatype ALIAS numatype_numatype)
set(is_executable "$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>")
target_link_libraries(numatype_numatype INTERFACE
  numatype_runtime
  "$<${is_executable}:$<TARGET_OBJECTS:numatype_interpose>>")
