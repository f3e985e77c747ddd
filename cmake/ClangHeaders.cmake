# Defines Clang's and LLVM's package variables. A plugin loads only into the Clang whose headers it
# was built from: the compiler's own.

find_package(LLVM ${CMAKE_CXX_COMPILER_VERSION} CONFIG QUIET)
numatype_expect(LLVM_FOUND "the headers of LLVM ${CMAKE_CXX_COMPILER_VERSION}"
  llvm-${numatype_clang_major}-dev)
if(LLVM_FOUND)
  find_package(Clang ${CMAKE_CXX_COMPILER_VERSION} CONFIG QUIET HINTS "${LLVM_INSTALL_PREFIX}")
endif()
# Debian ships Clang's CMake package with the compiler, and the headers apart.
find_file(clang_header clang/AST/AST.h PATHS ${CLANG_INCLUDE_DIRS} NO_DEFAULT_PATH NO_CACHE)
numatype_expect(clang_header "the headers of Clang ${CMAKE_CXX_COMPILER_VERSION}"
  libclang-${numatype_clang_major}-dev)
