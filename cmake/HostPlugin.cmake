# In a cross-build the plugin must run inside the compiler, so a project of its own builds it.
include(ExternalProject)

set(folder ${PROJECT_BINARY_DIR}/host_plugin)
set(plugin ${folder}/plugin/numatype.so)
# What is set to nothing would otherwise come from the environment, where it is for the target.
ExternalProject_Add(numatype_host_plugin
  SOURCE_DIR ${CMAKE_CURRENT_LIST_DIR}/host_plugin
  BINARY_DIR ${folder}
  CMAKE_ARGS
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_CONFIGURATION_TYPES=Release
    -DCMAKE_LIBRARY_OUTPUT_DIRECTORY_RELEASE=${folder}/plugin
    -DCMAKE_C_COMPILER=${clang_prefix}/bin/clang -DCMAKE_CXX_COMPILER=${clang_prefix}/bin/clang++
    -DCMAKE_PREFIX_PATH=${clang_prefix}
    -DCMAKE_TOOLCHAIN_FILE= -DCMAKE_C_FLAGS= -DCMAKE_CXX_FLAGS=
    -DCMAKE_EXE_LINKER_FLAGS= -DCMAKE_MODULE_LINKER_FLAGS=
  BUILD_COMMAND ${CMAKE_COMMAND} --build . --config Release
  BUILD_ALWAYS ON
  BUILD_BYPRODUCTS ${plugin}
  INSTALL_COMMAND "")

add_library(numatype_plugin MODULE IMPORTED GLOBAL)
set_target_properties(numatype_plugin PROPERTIES IMPORTED_LOCATION ${plugin})
add_dependencies(numatype_plugin numatype_host_plugin)
