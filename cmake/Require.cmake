# Stops the configure step with the names of what is missing.

# Notes the package to install, unless the variable `found` is true.
function(numatype_expect found what debian_package)
  if(NOT ${found})
    set_property(GLOBAL APPEND_STRING PROPERTY numatype_missing
      "  ${what} (the Debian package ${debian_package})\n")
  endif()
endfunction()

function(numatype_stop_if_missing)
  get_property(missing GLOBAL PROPERTY numatype_missing)
  if(missing)
    message(FATAL_ERROR "numatype needs:\n${missing}Install what is listed, or add its prefix to "
      "CMAKE_PREFIX_PATH. On any Linux, `micromamba create --file environment.yml` makes an "
      "environment that has it all.")
  endif()
endfunction()

function(numatype_require found what debian_package)
  numatype_expect(${found} "${what}" ${debian_package})
  numatype_stop_if_missing()
endfunction()
