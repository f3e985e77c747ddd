# libnumatype's own copy of mimalloc, made from the system's. docs/architecture.md says why.
include(MimallocVersion.cmake)
get_target_property(headers mimalloc INTERFACE_INCLUDE_DIRECTORIES)
find_file(numatype_mimalloc_header mimalloc.h PATHS ${headers}
  NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
numatype_require(numatype_mimalloc_header mimalloc.h libmimalloc-dev)
numatype_read_mimalloc_release("${numatype_mimalloc_header}" release)
numatype_choose_mimalloc_source(${release} version_source)

# It lies beside libnumatype, and has no meaning without it.
get_target_property(runtime_folder numatype_runtime BINARY_DIR)
set(soname libnumatype-mimalloc.so.${numatype_runtime_soversion})
set(copy ${runtime_folder}/${soname})
set(inputs ${CMAKE_CURRENT_SOURCE_DIR}/make_private_copy.py $<TARGET_FILE:mimalloc>
  ${CMAKE_CURRENT_SOURCE_DIR}/names.hpp)
add_custom_command(OUTPUT ${copy} COMMAND Python3::Interpreter ${inputs} ${copy}
  DEPENDS ${inputs} VERBATIM)
add_custom_target(numatype_mimalloc_copy DEPENDS ${copy})

add_library(numatype_mimalloc SHARED IMPORTED GLOBAL)
add_dependencies(numatype_mimalloc numatype_mimalloc_copy)
set_target_properties(numatype_mimalloc PROPERTIES
  IMPORTED_LOCATION ${copy}
  IMPORTED_SONAME ${soname}
  INTERFACE_INCLUDE_DIRECTORIES "${headers}"
  NUMATYPE_RELEASE ${release})

target_sources(numatype_runtime PRIVATE arena.cpp system_calls.cpp ${version_source})
set_source_files_properties(${version_source} TARGET_DIRECTORY numatype_runtime PROPERTIES
  COMPILE_DEFINITIONS MIMALLOC_RELEASE=${release})
target_link_libraries(numatype_runtime PRIVATE numatype_mimalloc)
