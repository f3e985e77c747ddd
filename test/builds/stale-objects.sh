#!/usr/bin/env bash
# ccache serves rewritten objects. When the plugin changes they are rebuilt, and not from the cache.
source "$(dirname "$0")/../support/scratch.sh"

need_program ccache
cp -r "${CMAKE_PREFIX_PATH%%:*}" prefix
export CMAKE_PREFIX_PATH=$PWD/prefix CCACHE_DIR=$PWD/cache CCACHE_CONFIGPATH=/dev/null
cmake -S "$here/project" -B build -DSHAPE=plain -DCMAKE_CXX_COMPILER_LAUNCHER=ccache

# build_with HITS MISSES
build_with() {
  ccache --zero-stats
  cmake --build build --parallel 1
  build/program
  ccache --print-stats | awk '/^(direct|preprocessed)_cache_hit/ { hits += $2 }
    /^cache_miss/ { misses += $2 } END { print "hits " hits ", misses " misses "." }' >counts
  expect_text "hits $1, misses $2." counts
}

build_with 0 2
build_with 0 0
cmake --build build --target clean
build_with 2 0
echo changed >>"$(find prefix -name numatype.so)"
build_with 0 2
