#!/usr/bin/env bash
# On a modelled machine, the profiler's advice to replicate and to stripe cures what it was given for.
source "$(dirname "$0")/../support/scratch.sh"

PATH=$bin_dir:$PATH
"$CXX" -std=c++17 -O2 -g "${cflags[@]}" -fplugin-arg-numatype-profile "$here/profiled.cpp" \
  "${libs[@]}" -o profiled
PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=$here/../profile python3 "$here/profiled.py" --verbose
