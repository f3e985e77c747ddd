# Picks the newest supported Clang, unless the user or a parent project has chosen a compiler.
# Must be included before project().

set(numatype_clang_majors 22 21 20 19)

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR
   AND NOT CMAKE_CXX_COMPILER AND NOT CMAKE_TOOLCHAIN_FILE AND "$ENV{CXX}" STREQUAL "")
  list(TRANSFORM numatype_clang_majors PREPEND clang++- OUTPUT_VARIABLE versioned_names)
  find_program(newest_clang NAMES ${versioned_names} clang++ NO_CACHE)
  if(NOT newest_clang)
    message(FATAL_ERROR "numatype needs Clang 19 to 22. Install it (the Debian package clang-22), "
      "or use the conda environment that environment.yml describes.")
  endif()
  set(CMAKE_CXX_COMPILER "${newest_clang}" CACHE FILEPATH "The C++ compiler")
endif()
