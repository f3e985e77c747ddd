# numatype_enable(<target> [SCOPE target|closure] [REHOME] [PROFILE])
#
# Compiles the target's own C++ sources with the plugin, and passes the runtime on to whatever links
# the target.
function(numatype_enable target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "REHOME;PROFILE" SCOPE "")
  if(DEFINED arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES
     OR (DEFINED arg_SCOPE AND NOT arg_SCOPE MATCHES "^(target|closure)$"))
    list(JOIN ARGV " " call)
    message(FATAL_ERROR "numatype_enable(${call}): "
      "expected numatype_enable(<target> [SCOPE target|closure] [REHOME] [PROFILE])")
  endif()
  _numatype_check_target(${target})
  _numatype_check_compiler(${target})

  if(TARGET numatype_plugin_stamp)
    add_dependencies(${target} numatype_plugin_stamp)
  endif()

  get_target_property(header numatype::plugin NUMATYPE_DEPENDENCY_HEADER)
  set(plugin "$<TARGET_FILE:numatype::plugin>")
  # sccache sees that the plugin has changed only if -load names it.
  set(flags "-fplugin=${plugin}"
    "SHELL:-Xclang -load -Xclang \"${plugin}\" -Xclang \"-imacros${header}\"")
  if(DEFINED arg_SCOPE)
    list(APPEND flags -fplugin-arg-numatype-scope=${arg_SCOPE})
  endif()
  if(arg_REHOME)
    list(APPEND flags -fplugin-arg-numatype-rehome)
  endif()
  if(arg_PROFILE)
    list(APPEND flags -fplugin-arg-numatype-profile)
  endif()
  foreach(flag IN LISTS flags)
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${flag}>")
  endforeach()

  # target_link_libraries would tie the user to its plain or its keyword form.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES numatype::numatype)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES numatype::numatype)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "EXECUTABLE")
    _numatype_link_interposers_last(${target})
  endif()
endfunction()

function(_numatype_check_target target)
  if(NOT TARGET ${target})
    message(FATAL_ERROR "numatype_enable(${target}): there is no such target. "
      "Call numatype_enable after add_executable or add_library.")
  endif()
  get_target_property(type ${target} TYPE)
  get_target_property(imported ${target} IMPORTED)
  if(imported OR type MATCHES "^(INTERFACE_LIBRARY|UTILITY)$")
    message(FATAL_ERROR "numatype_enable(${target}): this target compiles no sources. "
      "Enable the targets that use it.")
  endif()
endfunction()

# Clang keeps its ABI only within one major.minor release.
function(_numatype_check_compiler target)
  get_target_property(plugin_version numatype::plugin NUMATYPE_CLANG_VERSION)
  string(REGEX MATCH "^[0-9]+\\.[0-9]+" compiler_release "${CMAKE_CXX_COMPILER_VERSION}")
  string(REGEX MATCH "^([0-9]+)\\.[0-9]+" plugin_release "${plugin_version}")
  set(plugin_major ${CMAKE_MATCH_1})
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR NOT compiler_release STREQUAL plugin_release)
    message(FATAL_ERROR "numatype_enable(${target}): the plugin was built for "
      "Clang ${plugin_version}, but the C++ compiler is "
      "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}. Configure a fresh build folder with "
      "-DCMAKE_CXX_COMPILER=clang++-${plugin_major}, or build numatype with your own Clang.")
  endif()

  get_target_property(plugin_host numatype::plugin NUMATYPE_HOST_PROCESSOR)
  if(plugin_host AND NOT plugin_host STREQUAL CMAKE_HOST_SYSTEM_PROCESSOR)
    message(FATAL_ERROR "numatype_enable(${target}): the plugin runs on ${plugin_host}, but the "
      "compiler runs on ${CMAKE_HOST_SYSTEM_PROCESSOR}. Cross-build numatype on this machine, with "
      "the same toolchain file as your project.")
  endif()
endfunction()
