#!/bin/sh
# Runs in the four-node guest. Unpinned threads write everything, so only placement can put the data
# at home.
set -eu

# Passes if the last row's TotalHome is from $1 to $2 percent.
expect_home() {
  least=$1 most=$2
  shift 2
  "$@" --th_config=regular --locality -D 0.2 -i 1 >/tmp/rows
  home=$(awk -F, 'END { print $(NF - 1) }' /tmp/rows)
  echo "$home% at home: $*"
  awk "BEGIN { exit !($home >= $least && $home <= $most) }"
}

expect_home 100 100 /bin/ycsb --w=D --l=0-100 -k 4096 -b 64
expect_home 100 100 /bin/histogram --words 20000
expect_home 100 100 /bin/array -k 4096
expect_home 100 100 /bin/aggregate --function=median --records 20000
expect_home 100 100 /bin/aggregate --function=count --records 20000
expect_home 100 100 /bin/join --method=hash -k 4096
expect_home 100 100 /bin/join --method=index -k 4096
expect_home 15 35 /bin/join --DS_config=interleaved -k 4096
expect_home 100 100 /bin/lookup -k 4096 --update-every 10000
expect_home 15 35 /bin/lookup --DS_config=interleaved -k 4096
expect_home 100 100 /bin/triad -k 100000
expect_home 15 35 /bin/triad --DS_config=interleaved -k 100000
