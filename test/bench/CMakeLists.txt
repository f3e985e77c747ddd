add_executable(bench_parts_test parts_test.cpp)
target_link_libraries(bench_parts_test PRIVATE bench_harness numatype::libnuma catch_main)
numatype_enable(bench_parts_test)
add_test(NAME bench.parts COMMAND bench_parts_test)

# The plots need matplotlib, which a distribution installs only for its own Python.
function(bench_has_matplotlib result python)
  execute_process(COMMAND ${python} -c "import matplotlib" RESULT_VARIABLE status ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(NUMATYPE_BENCH_PYTHON python3 VALIDATOR bench_has_matplotlib)
numatype_require(NUMATYPE_BENCH_PYTHON "matplotlib, for its tests" python3-matplotlib)

function(bench_python_test name)
  add_test(NAME bench.${name} COMMAND ${NUMATYPE_BENCH_PYTHON} -B test_${name}.py
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(bench.${name} PROPERTIES SKIP_RETURN_CODE 77 LABELS "${ARGN}"
    ENVIRONMENT "BENCH_BUILD_DIR=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_SOURCE_DIR}/bench")
endfunction()

bench_python_test(workloads)
bench_python_test(sweep full)
bench_python_test(plot)
bench_python_test(format)
bench_python_test(tpch)
bench_python_test(tpch_engines full)
bench_python_test(guest guest)

if(TARGET cost_lru_plain)
  # One workload is enough to test the measuring.
  set(cost_programs plain unplaced beside closure wired placed plain_cf unplaced_cf)
  list(TRANSFORM cost_programs PREPEND cost_lru_)
  add_custom_target(bench_cost_programs ALL)
  add_dependencies(bench_cost_programs ${cost_programs}
    cost_start_up_plain cost_start_up_unplaced cost_start_up_placed cost_replicas)
  bench_python_test(cost)
endif()

numatype_add_guest_test(NAME bench.placement SHAPE 4
  TARGETS bench_ycsb bench_histogram bench_array bench_aggregate bench_join bench_lookup bench_triad
  FILES ${CMAKE_CURRENT_SOURCE_DIR}/placement.sh
  COMMAND "sh /bin/placement.sh")

set_property(TEST bench.guest APPEND PROPERTY LABELS full)
