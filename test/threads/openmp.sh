#!/usr/bin/env bash
# Regions follow their owner in rewritten code, and in prebuilt code on libomp and libgomp.
source "$(dirname "$0")/../support/scratch.sh"

need_program g++
need_header omp.h -fopenmp
regions=(-std=c++20 -O2 -fopenmp -fPIC -shared "$here/prebuilt/regions.cpp")
"$CXX" "${cflags[@]}" "${regions[@]}" -o rewritten.so
"$CXX" "${regions[@]}" -o libomp-user.so
g++ "${regions[@]}" -o libgomp-user.so

"$CXX" -std=c++20 -O2 -Wall -Wextra -Werror "${cflags[@]}" -c "$here/openmp.cpp" -o program.o
for library in *.so; do
  "$CXX" program.o "$PWD/$library" "${libs[@]}" -o program
  printf '%s: ' "$library"
  OMP_WAIT_POLICY=passive ./program
done
