# Raise it with the namespace in src/base/shared_state.hpp.
set(numatype_runtime_soversion 1)

set(runtime_calls -fno-plt)
set(interposer_calls -fno-plt)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  # One object without these marks would take the protection from the whole of a user's executable.
  add_compile_options(-mbranch-protection=standard)
  # -fno-plt would call libgcc's atomic functions through a pointer, which they are not marked for.
  set(runtime_calls "")
  list(APPEND interposer_calls -mno-outline-atomics)
endif()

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
target_compile_options(numatype_runtime PRIVATE -ftls-model=initial-exec ${runtime_calls})

set_target_properties(numatype_topology numatype_runtime PROPERTIES
  POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)

# One object, for executables only. It must be machine code, and stay free of sanitizers, because it
# runs before they do.
function(numatype_add_interposers target source)
  add_library(${target} OBJECT ${source})
  target_include_directories(${target} PRIVATE src)
  target_link_libraries(${target} PRIVATE numatype_headers)
  target_compile_options(${target} PRIVATE
    -O2 -falign-functions=64 -fPIE ${interposer_calls} -fno-builtin -fno-lto -fno-sanitize=all
    -fno-stack-protector -fno-exceptions -fasynchronous-unwind-tables -fsized-deallocation)
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE OFF
    CXX_VISIBILITY_PRESET default
    INTERPROCEDURAL_OPTIMIZATION OFF)
endfunction()

numatype_add_interposers(numatype_interpose interpose/interposers.cpp)
if(NUMATYPE_INSTALL)
  numatype_add_interposers(numatype_interpose_on_demand interpose/on_demand.cpp)
endif()

if(NUMATYPE_BUILD_COMMAND)
  add_subdirectory(command)
endif()
