# This is preloaded into programs that may have another C++ library, or none.
add_library(numatype_pinning MODULE
  pinning/masks.cpp pinning/pins.cpp pinning/programs.cpp pinning/seats.cpp
  pinning/thread_starts.cpp)
set_target_properties(numatype_pinning PROPERTIES OUTPUT_NAME numatype-pinning
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_compile_options(numatype_pinning PRIVATE -fno-exceptions -fno-rtti)
target_link_options(numatype_pinning PRIVATE -nostdlib++ LINKER:--as-needed,--no-undefined)
target_link_libraries(numatype_pinning PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

# All but the arguments and the JSON, so that tests can link it.
add_library(numatype_command_parts STATIC
  advice.cpp
  allocators.cpp
  binding.cpp
  group_witness.cpp
  info_text.cpp
  latency.cpp
  launch.cpp
  linkage.cpp
  machine.cpp
  options.cpp
  output_files.cpp
  placeholders.cpp
  plan.cpp
  process.cpp
  profile/diagnosis.cpp
  profile/report.cpp
  profile/report_text.cpp
  profile/session.cpp
  profile/stack.cpp
  run.cpp
  signals.cpp
  text.cpp
  tune/candidates.cpp
  tune/contest.cpp
  tune/job.cpp
  tune/reaper.cpp
  tune/ranking.cpp
  tune/results_csv.cpp
  tune/trial.cpp
  tune/waiting.cpp)
target_include_directories(numatype_command_parts PUBLIC .)
target_link_libraries(numatype_command_parts PRIVATE ${CMAKE_DL_LIBS})
target_link_libraries(numatype_command_parts PUBLIC numatype_topology PRIVATE numatype::libnuma)

file(RELATIVE_PATH bin_to_pinning ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/numatype)
set_property(SOURCE launch.cpp PROPERTY COMPILE_DEFINITIONS
  NUMATYPE_PINNING_FOLDER="${bin_to_pinning}"
  NUMATYPE_PINNING_FILE="$<TARGET_FILE_NAME:numatype_pinning>")

set(uses_json info_json.cpp profile/report_json.cpp profile/symbols.cpp tune/results_json.cpp)
add_executable(numatype_command main.cpp profile/profile.cpp tune/tune.cpp ${uses_json})
set_target_properties(numatype_command PROPERTIES OUTPUT_NAME numatype)
target_compile_definitions(numatype_command PRIVATE
  NUMATYPE_VERSION="${PROJECT_VERSION}" NUMATYPE_CLANG_MAJOR="${numatype_clang_major}")
target_link_libraries(numatype_command PRIVATE
  numatype_command_parts CLI11::CLI11 nlohmann_json::nlohmann_json)
add_dependencies(numatype_command numatype_pinning)

# Optimising these would triple their build time and gain nothing.
set_property(SOURCE main.cpp ${uses_json} PROPERTY COMPILE_OPTIONS -O0)
