# Installs numatype.pc, and what its flags name.
#
# Only executables may have the interposers. For -lnumatype-interposers a linker finds their object,
# under an archive's name, and a Makefile leaves that out of a shared library. Meson gives one line
# to both kinds of target, but looks for the library itself, and prefers a .so even without "lib".
#
# That is a script. It has the interposers in a true archive, from which the C library's start-up
# code draws them by the name __libc_start_main. A call of malloc would draw them too, but an import
# library comes first. That stands for libnumatype, and claims all of their other names as well.
# --as-needed must not drop it.

set(folder ${PROJECT_BINARY_DIR}/package)
# Apart from the plugin, which Meson would take for -lnumatype.
set(link_dir ${private_dir}/link)

add_library(numatype_interposers_archive STATIC $<TARGET_OBJECTS:numatype_interpose_on_demand>)
set_target_properties(numatype_interposers_archive PROPERTIES
  OUTPUT_NAME numatype-on-demand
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
install(TARGETS numatype_interposers_archive numatype_imports DESTINATION ${link_dir})

file(CONFIGURE OUTPUT ${folder}/numatype-interposers.so
  CONTENT "GROUP(libnumatype-imports.so libnumatype-on-demand.a)\n")
install(FILES ${folder}/numatype-interposers.so DESTINATION ${link_dir})
install(FILES $<TARGET_OBJECTS:numatype_interpose> DESTINATION ${link_dir}
  RENAME libnumatype-interposers.a)

file(CONFIGURE OUTPUT ${folder}/load-option CONTENT "-Xclang -load\n")
file(CREATE_LINK numatype.so ${folder}/numatype.plugin SYMBOLIC)
install(FILES ${folder}/load-option ${folder}/numatype.plugin DESTINATION ${private_dir})

file(RELATIVE_PATH lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/numatype.pc.in ${folder}/numatype.pc @ONLY)
install(FILES ${folder}/numatype.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
