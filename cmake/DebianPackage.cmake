# `cpack` in the build folder makes a Debian package.

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
if(NOT CPACK_PACKAGE_CONTACT)
  set(CPACK_PACKAGE_CONTACT "The numatype project")
endif()
set(CPACK_PACKAGE_DESCRIPTION
  "A Clang plugin and a runtime library that place unmodified C++ types on NUMA nodes.")

# dpkg-shlibdeps finds the shared libraries. It cannot see the compiler that loads the plugin, the
# headers that ours include, or hwloc, which is loaded on demand.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-${numatype_clang_major}, libnuma-dev, libhwloc15")
# It has the symboliser of numatype profile.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS llvm-${numatype_clang_major})

# This also has the package run ldconfig.
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")

include(CPack)
