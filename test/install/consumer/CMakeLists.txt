cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

if(NUMATYPE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(numatype GIT_REPOSITORY ${NUMATYPE_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(numatype)
elseif(NUMATYPE_FOLDER)
  add_subdirectory(${NUMATYPE_FOLDER} numatype)
else()
  find_package(numatype 0.1 REQUIRED)
endif()

add_executable(consumer main.cpp)
numatype_enable(consumer)

# Its compile command shows whether numatype has changed this project's flags.
add_library(bystander OBJECT EXCLUDE_FROM_ALL bystander.cpp)
