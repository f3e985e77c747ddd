# Debian keeps LLVM's test tools beside the compiler; conda-forge, in libexec.
set(tool_folders ${LLVM_TOOLS_BINARY_DIR} ${LLVM_INSTALL_PREFIX}/libexec/llvm)
find_program(NUMATYPE_LIT lit HINTS ${tool_folders})
find_program(NUMATYPE_FILECHECK FileCheck HINTS ${tool_folders})
numatype_require(NUMATYPE_LIT "lit, for its tests" llvm-${numatype_clang_major}-tools)
numatype_require(NUMATYPE_FILECHECK "FileCheck, for its tests" llvm-${numatype_clang_major}-tools)
cmake_path(GET NUMATYPE_FILECHECK PARENT_PATH tool_folder)

file(GENERATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/lit.site.cfg.py CONTENT "\
config.compiler = r'${CMAKE_CXX_COMPILER}'
config.plugin = r'$<TARGET_FILE:numatype::plugin>'
config.runtime = r'$<TARGET_FILE:numatype_runtime>'
config.interposers = r'$<TARGET_OBJECTS:numatype_interpose>'
config.include_folders = r'${PROJECT_SOURCE_DIR}/runtime/include;${NUMATYPE_numa_INCLUDE_DIR}'
config.has_libcxx = $<IF:$<BOOL:${NUMATYPE_HAVE_LIBCXX}>,True,False>
config.tool_folders = [r'${tool_folder}', r'${LLVM_TOOLS_BINARY_DIR}']
config.test_exec_root = r'${CMAKE_CURRENT_BINARY_DIR}'
lit_config.load_config(config, r'${CMAKE_CURRENT_SOURCE_DIR}/lit.cfg.py')
")

function(add_lit_test name folder builds)
  add_test(NAME ${name} COMMAND ${NUMATYPE_LIT} --verbose --workers 1 --param builds=${builds}
    ${CMAKE_CURRENT_BINARY_DIR}/${folder})
  set_tests_properties(${name} PROPERTIES RESOURCE_LOCK lit.${folder} LABELS "${ARGN}")
endfunction()

foreach(folder check driver lower retype types)
  add_lit_test(lit.${folder} ${folder} all)
endforeach()
foreach(folder meaning ownership rehome)
  add_lit_test(lit.${folder} ${folder} first)
  add_lit_test(lit.${folder}.other-builds ${folder} rest full)
endforeach()
