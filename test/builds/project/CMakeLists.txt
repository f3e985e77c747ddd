# The combined program, in each shape that a CMake project can give it.
cmake_minimum_required(VERSION 3.21)
project(shapes LANGUAGES C CXX)

find_package(numatype REQUIRED)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
add_compile_options(-O2 -Wall -Wextra -Werror)

set(main ../program/main.cpp)
set(library ../program/library.cpp)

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
