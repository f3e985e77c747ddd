#!/usr/bin/env bash
# stale-objects.sh ccache|sccache: that cache serves rewritten objects. When the plugin changes they
# are rebuilt, and not from the cache. That holds for numatype_enable, and for pkg-config's flags.
source "$(dirname "$0")/../support/scratch.sh"

cache=$1
export CCACHE_DIR=$PWD/cache CCACHE_CONFIGPATH=/dev/null
export SCCACHE_DIR=$PWD/cache SCCACHE_CONF=$PWD/none SCCACHE_SERVER_UDS=$PWD/socket
if [[ $cache == sccache ]] && ! command -v sccache >/dev/null && command -v micromamba >/dev/null; then
  micromamba create --quiet --yes --prefix "$PWD/env" --channel conda-forge sccache
  PATH+=:$PWD/env/bin
fi
need_program "$cache"
if [[ $cache == sccache ]]; then
  sccache --start-server
  trap 'sccache --stop-server >/dev/null; rm -rf "$scratch"' EXIT
fi

cp -r "${CMAKE_PREFIX_PATH%%:*}" prefix
PKG_CONFIG_PATH=$(find "$PWD/prefix" -name pkgconfig)
export CMAKE_PREFIX_PATH=$PWD/prefix PKG_CONFIG_PATH

ccache_counts() {
  ccache --print-stats | awk '/^direct_cache_hit/ { hits = $2 } /^cache_miss/ { misses = $2 }
    END { print "hits " hits ", misses " misses "." }'
}

sccache_counts() {
  sccache --show-stats | awk '/^Cache hits  / { hits = $3 } /^Cache misses  / { misses = $3 }
    END { print "hits " hits ", misses " misses "." }'
}

# build_with HITS MISSES
build_with() {
  "$cache" --zero-stats
  cmake --build build --parallel 1
  build/program
  "${cache}_counts" >counts
  expect_text "hits $1, misses $2." counts
}

for shape in plain pkg-config; do
  rm -rf build
  cmake -S "$here/project" -B build -DSHAPE=$shape -DCMAKE_CXX_COMPILER_LAUNCHER="$cache"
  build_with 0 2
  build_with 0 0
  cmake --build build --target clean
  build_with 2 0
  # The objects that the cache gave must depend on the plugin too.
  echo changed >>"$(find prefix -name numatype.so)"
  build_with 0 2
done
