find_package(CLI11 CONFIG QUIET)
numatype_require(CLI11_FOUND "CLI11, for its benchmarks" libcli11-dev)
find_package(Iconv REQUIRED)
find_package(absl CONFIG QUIET)
numatype_require(absl_FOUND "Abseil, for its benchmarks" libabsl-dev)

# Nothing here allocates for a placed structure, so it needs no plugin.
add_library(bench_harness STATIC
  harness/census.cpp
  harness/command_line.cpp
  harness/csv_row.cpp
  harness/harness.cpp
  harness/onlooker.cpp
  harness/team.cpp
  workloads/mixes.cpp
  workloads/text.cpp)
target_include_directories(bench_harness PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(bench_harness PUBLIC numatype::runtime
  PRIVATE CLI11::CLI11 Iconv::Iconv numatype::libnuma)
set_source_files_properties(harness/command_line.cpp PROPERTIES COMPILE_OPTIONS -O0) # builds faster

foreach(workload bst ycsb histogram array aggregate join lookup triad)
  add_executable(bench_${workload} workloads/${workload}.cpp)
  set_target_properties(bench_${workload} PROPERTIES OUTPUT_NAME ${workload})
  target_link_libraries(bench_${workload} PRIVATE bench_harness)
  numatype_enable(bench_${workload})
endforeach()
target_link_libraries(bench_join PRIVATE absl::btree)

add_subdirectory(cost EXCLUDE_FROM_ALL)

# What bench/run needs to know of this build.
file(GENERATE OUTPUT build.json CONTENT "{
  \"compiler\": \"${CMAKE_CXX_COMPILER}\",
  \"compiler_version\": \"${CMAKE_CXX_COMPILER_VERSION}\",
  \"build_type\": \"$<CONFIG>\",
  \"plugin\": \"$<TARGET_FILE:numatype::plugin>\",
  \"command\": \"$<$<TARGET_EXISTS:numatype_command>:$<TARGET_FILE:numatype_command>>\"
}
")
