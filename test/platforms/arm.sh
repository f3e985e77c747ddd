#!/usr/bin/env bash
# arm.sh FOLDER PAGES STEP [ARGUMENT...]: numatype is cross-built in FOLDER, and passes on an AArch64
# guest with 4k or 16k pages. The functions below are the steps.
source "$(dirname "$0")/../support/scratch.sh"

for program in mmdebstrap qemu-system-aarch64 qemu-aarch64; do need_program $program; done
folder=$1 sysroot=$("$checkout/test/guest/arm-sysroot")
export NUMA_GUEST_SYSROOT=$sysroot NUMA_GUEST_KERNEL=$sysroot/boot/$2
toolchain=(--toolchain "$here/aarch64.cmake" -DCMAKE_SYSROOT="$sysroot" -DCMAKE_CXX_COMPILER="$CXX")
target=(--target=aarch64-linux-gnu --sysroot="$sysroot")
guest=$checkout/test/guest/numa-guest
unset CMAKE_PREFIX_PATH

take_flags() {
  export PKG_CONFIG_PATH=$folder/prefix/lib/pkgconfig
  read -ra cflags < <(pkg-config --cflags numatype)
  read -ra libs < <(pkg-config --libs numatype)
  libs+=(-fuse-ld=lld)
}

# The plugin is the host's, and all else the target's. A user's project then builds with both.
build() {
  cmake -S "$checkout" -B "$folder" "${toolchain[@]}" -DNUMATYPE_BUILD_TESTS=ON \
    -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
  cmake --build "$folder" --parallel 2
  cmake --install "$folder" --prefix "$folder/prefix" >/dev/null
  cmake -S "$checkout/test/install/consumer" -B consumer "${toolchain[@]}" \
    -Dnumatype_DIR="$folder/prefix/lib/cmake/numatype" -DCMAKE_CXX_FLAGS=-mbranch-protection=standard
  cmake --build consumer
  readelf --notes consumer/consumer "$folder/prefix/lib/libnumatype.so" >notes
  [[ $(grep -c 'AArch64 feature: BTI, PAC' notes) == 2 ]] || fail "branch protection was lost"
  "$guest" -t 4 -f consumer/consumer -f "$folder/prefix/bin/numatype" 'consumer && numatype info'
}

# cases FLAG...
cases() {
  take_flags
  OPT="${target[*]} $*" JOBS=1 "$checkout/test/cases/run" "${cflags[*]}" "${libs[*]}"
}

# programs FLAG...: those of the other folders that need no further library.
programs() {
  take_flags
  compile() { "$CXX" "${target[@]}" -std=c++20 "${cflags[@]}" "${@:2}" "${libs[@]}" -o "$1"; }
  compile combined "$@" "$checkout"/test/builds/program/*.cpp
  for source in platforms/tagged-pointers threads/{new-threads,join-node} \
    memory/{mmap,munmap-and-mremap,placed-range,memory-resource,ucontext,remap} \
    spread/{this-node,per-node,replicated,striped}; do
    compile "${source#*/}" "$@" "$checkout/test/$source.cpp"
  done
  "$checkout/test/support/rerun-in-guest.sh" "$PWD"/*
}

# The tests that CMake has built: those for the guest one by one, and the rest in one boot.
tests() {
  "$here/ctest_in_guest.py" "$folder" "$guest"
  ctest --test-dir "$folder" --label-regex guest --exclude-regex long-stress --output-on-failure
}

"${@:3}"
