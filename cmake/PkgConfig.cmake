# Installs numatype.pc, and what its flags name.
#
# One `Libs` line must serve executables and shared libraries, as Meson asks, and only executables
# may have the interposers. So they are in an archive, from which the C library's start-up code
# draws them by the name __libc_start_main. A call of malloc would draw them too, but an import
# library comes first. That stands for libnumatype, and claims all of their other names as well.

set(folder ${PROJECT_BINARY_DIR}/package)

add_library(numatype_interposers_archive STATIC $<TARGET_OBJECTS:numatype_interpose_on_demand>)
set_target_properties(numatype_interposers_archive PROPERTIES
  OUTPUT_NAME numatype-interposers
  LINKER_LANGUAGE CXX)

set(script ${CMAKE_CURRENT_LIST_DIR}/write_imports.py)
set(inputs $<TARGET_FILE:numatype_runtime> $<TARGET_OBJECTS:numatype_interpose>)
add_custom_command(OUTPUT ${folder}/imports.cpp
  COMMAND Python3::Interpreter ${script} ${CMAKE_READELF} ${inputs} ${folder}/imports.cpp
  DEPENDS ${script} numatype_runtime numatype_interpose ${inputs} VERBATIM)
add_library(numatype_imports MODULE ${folder}/imports.cpp)
set_target_properties(numatype_imports PROPERTIES
  OUTPUT_NAME numatype-imports
  INTERPROCEDURAL_OPTIMIZATION OFF)
target_compile_options(numatype_imports PRIVATE -fno-lto -fno-sanitize=all)
target_link_options(numatype_imports PRIVATE
  -nostdlib LINKER:-soname,$<TARGET_SONAME_FILE_NAME:numatype_runtime>)
install(TARGETS numatype_interposers_archive numatype_imports DESTINATION ${private_dir})

file(CONFIGURE OUTPUT ${folder}/load-option CONTENT "-Xclang -load -Xclang\n")
file(CREATE_LINK numatype.so ${folder}/numatype.plugin SYMBOLIC)
install(FILES ${folder}/load-option ${folder}/numatype.plugin DESTINATION ${private_dir})

file(RELATIVE_PATH lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/numatype.pc.in ${folder}/numatype.pc @ONLY)
install(FILES ${folder}/numatype.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
