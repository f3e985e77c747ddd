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
