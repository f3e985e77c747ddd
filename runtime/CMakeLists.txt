# Raise it with the namespace in src/base/shared_state.hpp.
set(numatype_runtime_soversion 1)

add_library(numatype_headers INTERFACE)
target_include_directories(numatype_headers INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)

# The lowest layers, as far as the numatype command shares them.
add_library(numatype_topology STATIC)
target_include_directories(numatype_topology PUBLIC src)
target_link_libraries(numatype_topology PUBLIC numatype_headers Threads::Threads)

add_library(numatype_runtime SHARED)
set(layers base machine threads heap lifecycle owner features)
set_target_properties(numatype_runtime PROPERTIES NUMATYPE_LAYERS "${layers}")
foreach(layer IN LISTS layers)
  add_subdirectory(src/${layer})
endforeach()
add_library(numatype::runtime ALIAS numatype_runtime)
# A linker with a sysroot, as conda's is, finds the private mimalloc only by a relative path.
set_target_properties(numatype_runtime PROPERTIES
  OUTPUT_NAME numatype
  BUILD_RPATH $ORIGIN
  SOVERSION ${numatype_runtime_soversion}
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/src/exports.map)
target_include_directories(numatype_runtime PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(numatype_runtime PUBLIC Threads::Threads PRIVATE numatype_topology)
_numatype_offer_libnuma(numatype_runtime)
# Threads hold pointers into the library until they exit, so it is never unloaded. Binding a
# symbol lazily would take several KiB of stack inside malloc.
target_link_options(numatype_runtime PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/src/exports.map LINKER:-z,nodelete,-z,now)
# First, beside the rest of what runs at start-up, so that less of the library becomes resident.
target_link_options(numatype_runtime PRIVATE
  LINKER:--whole-archive,$<TARGET_FILE:numatype_topology>,--no-whole-archive)
target_compile_options(numatype_runtime PRIVATE -ftls-model=initial-exec -fno-plt)

set_target_properties(numatype_topology numatype_runtime PROPERTIES
  POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)

# One object, for executables only. It must be machine code, and stay free of sanitizers, because it
# runs before they do.
add_library(numatype_interpose OBJECT interpose/interposers.cpp)
target_include_directories(numatype_interpose PRIVATE src)
target_link_libraries(numatype_interpose PRIVATE numatype_headers)
target_compile_options(numatype_interpose PRIVATE
  -O2 -falign-functions=64 -fPIE -fno-plt -fno-builtin -fno-lto -fno-sanitize=all -fno-stack-protector
  -fno-exceptions -fasynchronous-unwind-tables -fsized-deallocation)
set_target_properties(numatype_interpose PROPERTIES
  POSITION_INDEPENDENT_CODE OFF
  CXX_VISIBILITY_PRESET default
  INTERPROCEDURAL_OPTIMIZATION OFF)

if(NUMATYPE_BUILD_COMMAND)
  add_subdirectory(command)
endif()
