#!/bin/sh
# jvm.sh [GUEST]: a real JVM under `numatype run`. With test/guest/numa-guest, one on each node.
# shellcheck disable=SC2016  # what is in single quotes must not be expanded here
. "$(dirname "$0")/expect.sh"
require_program java
unset JAVA_TOOL_OPTIONS
expect '' java -m jdk.compiler/com.sun.tools.javac.Main -d "$scratch" "$(dirname "$0")/Facts.java"
cd "$scratch" || exit

if [ $# = 0 ]; then
  expect "$(java Facts cpus) true" numatype run --affinity sparse -- java Facts cpus pinned
  expect "$(java Facts cpus)" numatype run --affinity sparse -- sh -c 'java Facts cpus; true'
  if grep -qs '\[madvise\]' /sys/kernel/mm/transparent_hugepage/enabled; then
    expect small java Facts pages
    expect_part huge numatype run --huge-pages on -- java Facts pages
  fi
  finish
  exit
fi

java=$(realpath "$(command -v java)")
cat >commands <<END
cd /bin
numatype run --per-node -- $java -XX:+UseG1GC -Xmx{memory_mib/2}m -XX:ParallelGCThreads={cpu_count} \\
  -Xlog:gc+init:file=/tmp/gc{index} Facts {8080+index} cpus nodes | sort
for node in 0 1; do
  half=\$(awk '/MemTotal/ { print int(\$4 / 2048) }' /sys/devices/system/node/node\$node/meminfo)
  awk -v half=\$half '/Heap Max Capacity/ { gap = \$NF - half; print (gap * gap <= 4 ? "half" : \$NF) }
    /Parallel Workers/ { print \$NF }' /tmp/gc\$node
done
END
set -- "$1" -m 640 -f "$(command -v numatype)" -f Facts.class -k "$java"
for file in modules jvm.cfg server/libjvm.so libjava.so libjimage.so libjli.so libnio.so libnet.so; do
  set -- "$@" -k "${java%/bin/java}/lib/$file"
done
"$1" -c || exit
expect '8080 2 N0 8081 2 N1 half 2 half 2' lines "$@" "$(cat commands)"
finish
