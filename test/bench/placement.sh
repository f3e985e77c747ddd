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

# One thread fills arrays on node 0, whose CPU is 0. Reversed, it then reads them from node 1.
/bin/array --th_config=reverse --DS_config=regular -t 1 -k 4096 --locality -D 60 -i 0.1 \
  --outfile /tmp/reversed &
until [ -s /tmp/reversed ]; do sleep 0.1; done
cpus=$(awk '/Cpus_allowed_list/ { print $2 }' /proc/$!/task/*/status | sort | xargs)
kill $!
home=$(awk -F, 'NR == 2 { print int($(NF - 5)) }' /tmp/reversed)
echo "reversed: threads on $cpus, $home% of node 0's data at home"
[ "$cpus" = '0-3 1' ] && [ "$home" -ge 90 ]
