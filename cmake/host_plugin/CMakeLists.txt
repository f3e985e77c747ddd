# The plugin alone, for the machine that compiles. HostPlugin.cmake builds this in a cross-build.
cmake_minimum_required(VERSION 3.25)
project(numatype_host_plugin LANGUAGES C CXX)

string(REGEX MATCH "^[0-9]+" numatype_clang_major "${CMAKE_CXX_COMPILER_VERSION}")
include(../Require.cmake)
include(../ClangHeaders.cmake)
numatype_stop_if_missing()

set(CMAKE_CXX_EXTENSIONS OFF)
add_subdirectory(../../plugin plugin)
