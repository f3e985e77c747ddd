# Which releases of mimalloc the runtime can use. docs/installing.md says how they differ.

# Sets `release` to 20102 for mimalloc 2.1.2. Its CMake package may leave out the last part, and its
# header has given the number in three forms: 212, 3206 and 30401.
function(numatype_read_mimalloc_release header release)
  file(STRINGS "${header}" definition REGEX "^#define MI_MALLOC_VERSION ")
  string(REGEX MATCH "[0-9]+" number "${definition}")
  if(number MATCHES "^(.)(.)(..?)$")
    math(EXPR number "${CMAKE_MATCH_1} * 10000 + ${CMAKE_MATCH_2} * 100 + ${CMAKE_MATCH_3}")
  endif()
  set(${release} "${number}" PARENT_SCOPE)
endfunction()

# Sets `source` to the file that works with the release, or stops the configure step.
function(numatype_choose_mimalloc_source release source)
  if(release EQUAL 20009 OR (release GREATER_EQUAL 20102 AND release LESS 20500))
    set(${source} version_2.cpp PARENT_SCOPE)
  elseif(release GREATER_EQUAL 30001 AND release LESS 30200)
    set(${source} version_3_0.cpp PARENT_SCOPE)
  elseif(release GREATER_EQUAL 30200 AND release LESS 30500)
    set(${source} version_3_2.cpp PARENT_SCOPE)
  else()
    math(EXPR major "${release} / 10000")
    math(EXPR minor "${release} / 100 % 100")
    math(EXPR patch "${release} % 100")
    message(FATAL_ERROR "numatype cannot use mimalloc ${major}.${minor}.${patch}. It can use 2.0.9, "
      "2.1.2 to 2.4, and 3.0.1 to 3.4. These fetch one, and build with it:\n"
      "  micromamba create --prefix $HOME/mimalloc --channel conda-forge mimalloc=3.4\n"
      "  cmake -B build -Dmimalloc_ROOT=$HOME/mimalloc\n")
  endif()
endfunction()
