#!/usr/bin/env bash
# program.sh SOURCE BINARY: a C++17 program passes here, and where the C library has no rseq area.
# The binary is kept for the guest.
source "$(dirname "$0")/../support/scratch.sh"

rm -f "$2"
"$CXX" -std=c++17 -O2 -Wall -Wextra -Werror -fverify-intermediate-code "${cflags[@]}" "$here/$1" \
  "${libs[@]}" -o "$2"
"$2"
GLIBC_TUNABLES=glibc.pthread.rseq=0 "$2"

if [[ $1 == node-near.cpp ]]; then
  HWLOC_XMLFILE=$here/two-nodes.xml "$2" eth7=1 nvme3n1=0 /dev/nvme3n1=0 0000:81:00.0=1 81:00.0=1 \
    0000:AF:00.1=1 sdz=0
  NUMA_NODE_MAP=0=1,1=0 HWLOC_XMLFILE=$here/two-nodes.xml "$2" eth7=0 nvme3n1=1 sdz=0
fi
