#!/usr/bin/env bash
# guest.sh SHAPE FOLDER: the programs in the folder pass on that guest, with the kernel as the judge.
source "$(dirname "$0")/../support/scratch.sh"

programs=(this-node per-node replicated striped)
files=(-f "$2/node-near" -f "$2/readers-and-writers")
for program in "${programs[@]}"; do files+=(-f "$2/$program"); done
cp -L "$("$CXX" -print-file-name=libhwloc.so.15)" libhwloc.so.15

# The disk is on physical node 1. Where that has no memory, node 0 is as near as any.
disk=1 map=0=1,1=0
case $1 in
  nomem) disk=0 map=0=2,1=0 ;;
  cxl) map=1=3,4=2 ;;
esac

cat >script <<END
set -e
echo 0 >/proc/sys/kernel/numa_balancing
for program in ${programs[*]}; do
  echo \$program
  \$program
  NUMA_NODE_MAP=$map \$program
  taskset -c 2,3 \$program
done
GLIBC_TUNABLES=glibc.pthread.rseq=0 this-node
readers-and-writers 300

address=\$(basename \$(readlink -f /sys/class/nvme/nvme0/device))
node-near nvme0n1=$disk \$address=$disk 0000:00:00.0=0
rm /bin/libhwloc.so.15
node-near nvme0n1=$disk \$address=$disk 0000:00:00.0=0
END
"$checkout/test/guest/numa-guest" -t "$1" -d 1 "${files[@]}" -f libhwloc.so.15 "$(<script)"
