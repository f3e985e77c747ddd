# Finds what the plugin, the runtime and the command are built from. Defines the targets
# numatype::libnuma, numatype::hwloc, mimalloc and Python3::Interpreter.

include(${CMAKE_CURRENT_LIST_DIR}/Require.cmake)

function(numatype_import_library target library header debian_package)
  find_path(NUMATYPE_${library}_INCLUDE_DIR ${header})
  find_library(NUMATYPE_${library}_LIBRARY ${library})
  mark_as_advanced(NUMATYPE_${library}_INCLUDE_DIR NUMATYPE_${library}_LIBRARY)
  set(has_both FALSE)
  if(NUMATYPE_${library}_INCLUDE_DIR AND NUMATYPE_${library}_LIBRARY)
    set(has_both TRUE)
  endif()
  numatype_expect(has_both "lib${library} and ${header}" ${debian_package})
  add_library(${target} UNKNOWN IMPORTED)
  set_target_properties(${target} PROPERTIES
    IMPORTED_LOCATION "${NUMATYPE_${library}_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${NUMATYPE_${library}_INCLUDE_DIR}")
endfunction()

string(REGEX MATCH "^[0-9]+" numatype_clang_major "${CMAKE_CXX_COMPILER_VERSION}")
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR NOT numatype_clang_major IN_LIST numatype_clang_majors)
  message(FATAL_ERROR "numatype needs Clang 19 to 22, but the C++ compiler is "
    "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}. Install the Debian package clang-22, "
    "and configure a fresh build folder with -DCMAKE_CXX_COMPILER=clang++-22.")
endif()

# Ask the compiler where it lives, since its name may be a link to ccache or a wrapper script.
execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-resource-dir
  OUTPUT_VARIABLE clang_resource_dir OUTPUT_STRIP_TRAILING_WHITESPACE)
get_filename_component(clang_prefix "${clang_resource_dir}/../../.." ABSOLUTE)

# A conda environment keeps its libraries beside its compiler, and the system's do not suit it.
if(NOT CMAKE_CROSSCOMPILING)
  list(APPEND CMAKE_PREFIX_PATH "${clang_prefix}")
endif()

# LLVM's package runs checks in C, and a system with Clang need not have `cc`.
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_C_COMPILER AND "$ENV{CC}" STREQUAL "")
  find_program(CMAKE_C_COMPILER NAMES clang cc HINTS "${clang_prefix}/bin" NO_CMAKE_FIND_ROOT_PATH)
endif()
enable_language(C)

if(NOT CMAKE_CROSSCOMPILING)
  include(${CMAKE_CURRENT_LIST_DIR}/ClangHeaders.cmake)
endif()

find_package(Threads REQUIRED)
numatype_import_library(numatype::libnuma numa numa.h libnuma-dev)
numatype_import_library(numatype::hwloc hwloc hwloc.h libhwloc-dev)
# Or one that was refused would be found again, whatever the user names instead.
if(mimalloc_ROOT)
  unset(mimalloc_DIR CACHE)
endif()
find_package(mimalloc CONFIG QUIET)
numatype_expect(mimalloc_FOUND mimalloc libmimalloc-dev)
find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
numatype_expect(Python3_FOUND "Python 3.9" python3)
if(NUMATYPE_INSTALL)
  numatype_expect(CMAKE_READELF readelf binutils)
endif()
if(NUMATYPE_BUILD_COMMAND)
  find_package(CLI11 2 CONFIG QUIET)
  numatype_expect(CLI11_FOUND "CLI11, for its command" libcli11-dev)
  find_package(nlohmann_json 3.9 CONFIG QUIET)
  numatype_expect(nlohmann_json_FOUND "nlohmann/json, for its command" nlohmann-json3-dev)
endif()
numatype_stop_if_missing()
