# Defines catch_main: Catch2 2 or 3, as <catch2/catch.hpp>, with its main function.

find_package(Catch2 CONFIG QUIET)
numatype_require(Catch2_FOUND "Catch2, for its tests" catch2)

if(TARGET Catch2::Catch2WithMain)
  add_library(catch_main INTERFACE)
  target_link_libraries(catch_main INTERFACE Catch2::Catch2WithMain)
else()
  # Catch2 2 may be packaged as headers alone, as conda-forge does.
  file(CONFIGURE OUTPUT catch_main.cpp
    CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
  add_library(catch_main STATIC ${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp)
  target_link_libraries(catch_main PUBLIC Catch2::Catch2)
endif()

if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  target_include_directories(catch_main INTERFACE ${CMAKE_CURRENT_LIST_DIR}/catch2_3)
endif()
