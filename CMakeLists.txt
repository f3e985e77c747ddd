cmake_minimum_required(VERSION 3.25)

include(cmake/ChooseCompiler.cmake)
project(numatype
  VERSION 0.1.0
  DESCRIPTION "Puts a C++ object, and everything it owns, on one NUMA node"
  LANGUAGES CXX)

option(NUMATYPE_BUILD_COMMAND "Build the numatype command" ${PROJECT_IS_TOP_LEVEL})
option(NUMATYPE_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(NUMATYPE_BUILD_BENCH "Build the benchmarks" OFF)
option(NUMATYPE_BUILD_TESTS "Build the tests, and all that they test" OFF)
option(NUMATYPE_INSTALL "Generate the install rules" ${PROJECT_IS_TOP_LEVEL})
set(NUMATYPE_PREBUILT_PLUGIN "" CACHE FILEPATH
  "A numatype.so of this release and this compiler, to use instead of building one")

if(NUMATYPE_BUILD_TESTS)
  set(NUMATYPE_BUILD_COMMAND ON)
  set(NUMATYPE_BUILD_EXAMPLES ON)
  set(NUMATYPE_INSTALL ON)
  if(NOT CMAKE_CROSSCOMPILING)
    set(NUMATYPE_BUILD_BENCH ON)
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()

# These hold in this directory and below, so a parent project keeps its own.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra)

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/NumatypeEnable.cmake)
include(cmake/NumatypeLinkTarget.cmake)

if(NUMATYPE_PREBUILT_PLUGIN)
  add_library(numatype_plugin MODULE IMPORTED GLOBAL)
  set_target_properties(numatype_plugin PROPERTIES IMPORTED_LOCATION "${NUMATYPE_PREBUILT_PLUGIN}")
elseif(CMAKE_CROSSCOMPILING)
  include(cmake/HostPlugin.cmake)
else()
  add_subdirectory(plugin)
endif()
add_subdirectory(runtime)
include(cmake/PublicTargets.cmake)

if(NUMATYPE_INSTALL)
  include(cmake/Install.cmake)
endif()
if(NUMATYPE_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(NUMATYPE_BUILD_BENCH)
  add_subdirectory(bench)
endif()
if(NUMATYPE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
