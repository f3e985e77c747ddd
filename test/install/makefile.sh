#!/usr/bin/env bash
# makefile.sh BUILD_DIR: a plain Makefile builds through pkg-config, from a prefix that was moved.
source "$(dirname "$0")/../support/scratch.sh"

cmake --install "$1" --prefix "$PWD/first"
mv first prefix
PKG_CONFIG_PATH=$(find "$PWD/prefix" -name pkgconfig)
export PKG_CONFIG_PATH

cp "$here"/consumer/* .
make
./consumer

make --question || fail "a second make has work to do"
touch "$(pkg-config --variable=plugin numatype)"
! make --question || fail "a new plugin leaves the objects stale"
