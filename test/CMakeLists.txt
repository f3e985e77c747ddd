# Tests labelled `full` run only under `test/run --full`.

include(support/Catch.cmake)

# Debian's libc++ 22 has no shared library of its own.
set(libcxx_flags -stdlib=libc++ -static-libstdc++)
include(CheckCXXSourceCompiles)
list(JOIN libcxx_flags " " CMAKE_REQUIRED_FLAGS)
if(NOT NUMATYPE_HAVE_LIBCXX)
  unset(NUMATYPE_HAVE_LIBCXX CACHE)  # It may have been installed since.
endif()
check_cxx_source_compiles("#include <string>\nint main() {}" NUMATYPE_HAVE_LIBCXX)
unset(CMAKE_REQUIRED_FLAGS)

include(guest/GuestTest.cmake)

foreach(area runtime topology allocators server audit)
  add_subdirectory(${area})
endforeach()
# The others run what they compile. platforms/arm.sh runs those above in a guest.
if(CMAKE_CROSSCOMPILING)
  return()
endif()
foreach(area lit command bench)
  add_subdirectory(${area})
endforeach()

# These use the installed package, as a user would.
include(support/UserTest.cmake)
add_subdirectory(install)
add_subdirectory(builds)
add_subdirectory(platforms)
add_subdirectory(libraries)
add_subdirectory(memory)
add_subdirectory(threads)
add_subdirectory(spread)
add_subdirectory(engines)
add_subdirectory(profile)
add_subdirectory(generator)
add_subdirectory(docs)

foreach(level O0 O2)
  numatype_add_user_test(cases.${level} support/cases.sh -${level} LABELS guest)
  # One case includes Boost, whose older versions derive from std::unary_function.
  numatype_add_user_test(cases.libcxx.${level} support/cases.sh -${level} ${libcxx_flags}
    -D_LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION LABELS guest full)
  # These take longest, so they start first, and short tests fill the other core to the end.
  set_tests_properties(cases.${level} cases.libcxx.${level} PROPERTIES COST 1000)
endforeach()
set_property(TEST cases.O0 APPEND PROPERTY LABELS full)

# Scripts compile these. This target is never built: it gives clang-tidy and editors their flags.
file(GLOB_RECURSE scripted_sources
  builds/*.cpp engines/*.cpp install/*.cpp libraries/*.cpp memory/*.cpp platforms/*.cpp
  profile/*.cpp spread/*.cpp threads/*.cpp)
add_library(scripted_sources OBJECT EXCLUDE_FROM_ALL ${scripted_sources})
numatype_enable(scripted_sources)
