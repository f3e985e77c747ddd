#!/usr/bin/env bash
# mimalloc.sh VERSION...: the runtime's tests pass with each of conda-forge's builds.
source "$(dirname "$0")/../support/scratch.sh"

need_program micromamba
for version; do
  micromamba create --quiet --yes --prefix "$PWD/$version" --channel conda-forge --no-deps \
    "mimalloc=$version"
  cmake -S "$checkout" -B build --log-level=WARNING -DNUMATYPE_BUILD_TESTS=ON \
    -DNUMATYPE_PREBUILT_PLUGIN="$plugin" -Dmimalloc_ROOT="$PWD/$version"
  grep -q "^mimalloc_DIR.*=$PWD/$version/" build/CMakeCache.txt || fail "$version was not chosen"
  cmake --build build --target test/runtime/all test/server/all
  # As 3.2 starts, it searches a buffer beyond what it has read, and memcheck says so.
  [[ $version == 3.2 ]] && left_out=under_valgrind || left_out='^$'
  ctest --test-dir build --tests-regex '^(runtime|server)\.' --label-exclude 'full|guest' \
    --exclude-regex "$left_out" --output-on-failure --no-tests=error
done
