#!/usr/bin/env bash
# makefile.sh BUILD_DIR: a plain Makefile builds through pkg-config, from a prefix that was moved to
# a path with a space.
source "$(dirname "$0")/../support/scratch.sh"

cmake --install "$1" --prefix "$PWD/first"
# Only pkgconf, which alone has --about, escapes a space in the folder of a .pc file.
pkg-config --about &>/dev/null && prefix='new prefix' || prefix=prefix
mv first "$prefix"
PKG_CONFIG_PATH=$(find "$PWD/$prefix" -name pkgconfig)
export PKG_CONFIG_PATH

cp "$here"/consumer/* .
make
./consumer

make --question || fail "a second make has work to do"
touch "$PKG_CONFIG_PATH/../numatype/numatype.so"
! make --question || fail "a new plugin leaves the objects stale"

# Either would keep the interposers from an executable, if they were in an archive.
make LDLIBS="-Wl,--exclude-libs,ALL -lc $(pkg-config --libs numatype)"
NUMATYPE_STRICT=1 ./consumer
