# The combined program, in each shape that a CMake project can give it.
cmake_minimum_required(VERSION 3.21)
project(shapes LANGUAGES C CXX)

find_package(numatype REQUIRED)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
add_compile_options(-O2 -Wall -Wextra -Werror)

set(main ../program/main.cpp)
set(library ../program/library.cpp)

if(SHAPE STREQUAL own-new-in-archive)
  # The archive is linked after numatype_enable, and only through two other libraries, of which
  # one is enabled too.
  add_executable(program own_new_user.cpp)
  numatype_enable(program)
  add_library(own_new STATIC own_new.cpp)
  add_library(inner STATIC plain.c)
  add_library(outer STATIC plain.c)
  numatype_enable(outer)
  target_link_libraries(inner PRIVATE own_new)
  target_link_libraries(outer PRIVATE inner)
  target_link_libraries(program PRIVATE outer)
  return()
endif()

# This needs CMake 3.28, so it runs in the conda environment.
if(SHAPE STREQUAL modules)
  add_executable(program ../modules/main.cc)
  target_sources(program PRIVATE FILE_SET CXX_MODULES BASE_DIRS ../modules
    FILES ../modules/stack.cppm ../modules/depot.cppm)
  set_target_properties(program PROPERTIES CXX_SCAN_FOR_MODULES ON)
  numatype_enable(program)
  return()
endif()

if(SHAPE MATCHES "^(static|shared)-library$")
  # Only the library is enabled, so the executable must get the runtime and interposers from it.
  string(TOUPPER ${CMAKE_MATCH_1} type)
  add_library(everything ${type} ${main} ${library})
  target_compile_definitions(everything PRIVATE main=combined_main)
  numatype_enable(everything)
  add_executable(program launcher.cpp)
  target_link_libraries(program everything)
  return()
endif()

add_executable(program ${main} ${library})
if(SHAPE STREQUAL pkg-config)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(flags REQUIRED IMPORTED_TARGET numatype)
  target_link_libraries(program PkgConfig::flags numa)
  return()
endif()
numatype_enable(program)

if(SHAPE STREQUAL precompiled-header)
  target_precompile_headers(program PRIVATE <numatype.hpp> ../program/library.hpp)
elseif(SHAPE STREQUAL unity)
  set_target_properties(program PROPERTIES UNITY_BUILD ON)
elseif(SHAPE STREQUAL c-files)
  target_sources(program PRIVATE plain.c)
  # The plain form of this call must still be open to the user.
  target_link_libraries(program m)
elseif(NOT SHAPE STREQUAL plain)
  message(FATAL_ERROR "Unknown SHAPE '${SHAPE}'")
endif()
