# This folder also builds by itself, against an installed numatype.
cmake_minimum_required(VERSION 3.21)
project(numatype_examples LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(numatype REQUIRED)
endif()

foreach(example tree container scoring sharded_store)
  add_executable(example_${example} ${example}.cpp)
  set_target_properties(example_${example} PROPERTIES OUTPUT_NAME ${example})
  numatype_enable(example_${example})
endforeach()

add_executable(example_catalogue catalogue.cpp)
set_target_properties(example_catalogue PROPERTIES OUTPUT_NAME catalogue)
target_compile_options(example_catalogue PRIVATE -g)
numatype_enable(example_catalogue PROFILE)

find_package(Boost 1.74 CONFIG QUIET)
if(Boost_FOUND)
  add_executable(example_sharded_server sharded_server.cpp)
  set_target_properties(example_sharded_server PROPERTIES OUTPUT_NAME sharded_server)
  target_link_libraries(example_sharded_server PRIVATE Boost::headers)
  numatype_enable(example_sharded_server REHOME)
else()
  message(STATUS "Skipping the example sharded_server, which needs Boost's headers")
endif()
