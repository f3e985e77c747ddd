# This folder also builds by itself, against an installed numatype.
cmake_minimum_required(VERSION 3.21)
project(numatype_examples LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(numatype REQUIRED)
endif()

foreach(example tree container sharded_store)
  add_executable(example_${example} ${example}.cpp)
  set_target_properties(example_${example} PROPERTIES OUTPUT_NAME ${example})
  numatype_enable(example_${example})
endforeach()

find_package(Boost 1.74 CONFIG QUIET)
if(Boost_FOUND)
  add_executable(example_sharded_server sharded_server.cpp)
  set_target_properties(example_sharded_server PROPERTIES OUTPUT_NAME sharded_server)
  target_link_libraries(example_sharded_server PRIVATE Boost::headers)
  numatype_enable(example_sharded_server REHOME)
else()
  message(STATUS "Skipping the example sharded_server, which needs Boost's headers")
endif()
