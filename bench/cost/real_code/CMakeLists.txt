# Other people's libraries, each behind a workload. bench/run unpacks their Debian source packages.
set(sources ${CMAKE_CURRENT_BINARY_DIR}/sources)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/..)
file(GLOB unpacked CONFIGURE_DEPENDS ${sources}/*)

# cost_real_code(<workload> <package> SOURCES <glob>... INCLUDES <folder>... [DEFINES <macro>...])
function(cost_real_code workload package)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;INCLUDES;DEFINES")
  if(NOT ${sources}/${package} IN_LIST unpacked)
    return()
  endif()
  list(TRANSFORM arg_SOURCES PREPEND ${sources}/${package}/)
  list(TRANSFORM arg_INCLUDES PREPEND ${sources}/${package}/)
  file(GLOB files ${arg_SOURCES})
  list(FILTER files EXCLUDE REGEX "(_test|_windows|/testutil|/leveldbutil)\\.cc$")

  cost_workload(${workload} ${workload}.cpp)
  foreach(code IN LISTS cost_codes)
    set(library cost_${workload}_${code}_library)
    add_library(${library} STATIC ${files})
    # As their own builds have it. Before C++20, much of std::string is prebuilt.
    set_target_properties(${library} PROPERTIES CXX_STANDARD 11 POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${library} PRIVATE -w)
    target_compile_definitions(${library} PRIVATE ${arg_DEFINES})
    target_include_directories(${library} SYSTEM PUBLIC ${arg_INCLUDES})
    cost_compile_as(${library} ${code})
    cost_hide_from_linters(${library} cost_${workload}_${code}_code)
    target_link_libraries(cost_${workload}_${code}_code PRIVATE ${library})
  endforeach()
endfunction()

cost_real_code(leveldb leveldb
  SOURCES db/*.cc table/*.cc util/*.cc helpers/memenv/*.cc
  INCLUDES include . DEFINES LEVELDB_PLATFORM_POSIX)
cost_real_code(yaml_cpp yaml-cpp SOURCES src/*.cpp INCLUDES include)
cost_real_code(jsoncpp libjsoncpp SOURCES src/lib_json/*.cpp INCLUDES include)

# Linters read the drivers against the installed headers, and so need no sources.
find_path(NUMATYPE_jsoncpp_INCLUDE_DIR json/json.h PATH_SUFFIXES jsoncpp)
if(NUMATYPE_jsoncpp_INCLUDE_DIR)
  add_library(cost_real_code_drivers OBJECT jsoncpp.cpp leveldb.cpp yaml_cpp.cpp)
  target_include_directories(cost_real_code_drivers SYSTEM PRIVATE ${NUMATYPE_jsoncpp_INCLUDE_DIR})
endif()
