# The install rules. Every installed path is relative to the prefix, so the prefix can be moved.

include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/numatype)
set(private_dir ${CMAKE_INSTALL_LIBDIR}/numatype)

install(DIRECTORY runtime/include/ TYPE INCLUDE)
install(TARGETS numatype_runtime)
install(FILES $<TARGET_FILE:numatype_mimalloc> TYPE LIB)
install(FILES $<TARGET_FILE:numatype_plugin> DESTINATION ${private_dir} RENAME numatype.so)
install(FILES $<TARGET_OBJECTS:numatype_interpose> DESTINATION ${private_dir} RENAME interpose.o)
set(rebuild_trigger numatype.so)
configure_file(cmake/plugin_dependency.h.in package/plugin_dependency.h @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/plugin_dependency.h DESTINATION ${private_dir})
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR})

# Dependencies outside the system's folders, such as a conda environment's, must still be found.
set_target_properties(numatype_runtime PROPERTIES
  INSTALL_RPATH $ORIGIN
  INSTALL_RPATH_USE_LINK_PATH ON)

if(TARGET numatype_command)
  file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(numatype_command PROPERTIES
    INSTALL_RPATH $ORIGIN/${bin_to_lib}
    INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS numatype_command)
  install(TARGETS numatype_pinning DESTINATION ${private_dir})
endif()

configure_package_config_file(cmake/numatype-config.cmake.in package/numatype-config.cmake
  INSTALL_DESTINATION ${package_dir}
  PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR
  NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(package/numatype-config-version.cmake
  COMPATIBILITY SameMajorVersion)
install(FILES
  ${PROJECT_BINARY_DIR}/package/numatype-config.cmake
  ${PROJECT_BINARY_DIR}/package/numatype-config-version.cmake
  cmake/NumatypeEnable.cmake
  cmake/NumatypeLinkTarget.cmake
  DESTINATION ${package_dir})

include(cmake/PkgConfig.cmake)

# All that the install needs, without the examples.
add_custom_target(numatype_installed)
add_dependencies(numatype_installed numatype_plugin_stamp numatype_imports numatype_interposers_archive)
if(TARGET numatype_command)
  add_dependencies(numatype_installed numatype_command)
endif()

# A cross-built package would hold a plugin for another processor.
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING)
  include(cmake/DebianPackage.cmake)
endif()
