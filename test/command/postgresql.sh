#!/bin/sh
# Tunes a real PostgreSQL with pgbench, as docs/tuning.md does.
# shellcheck disable=SC2016  # what is in single quotes must not be expanded here
# shellcheck source=test/command/tuning.sh
. "$(dirname "$0")/tuning.sh"

PATH=$(find /usr/lib/postgresql -name bin 2>/dev/null | sort -V | tail -n 1):$PATH
require_program initdb
require_allocators jemalloc

# PostgreSQL refuses to run as root, and nobody else may be able to read the build folder.
as_user() { "$@"; }
if [ "$(id -u)" = 0 ]; then
  built=$(dirname "$(command -v numatype)")
  cp "$built/numatype" "$built/libnumatype-pinning.so" .
  PATH=$PWD:$PATH
  chown nobody .
  as_user() { setpriv --reuid nobody --regid nogroup --clear-groups "$@"; }
fi
export PGHOST="$PWD" PGDATA="$PWD/data" PGDATABASE=postgres PGPORT=5432 PGUSER=tester LC_ALL=C
expect_part 'Success' as_user initdb --no-sync --auth trust --username tester
printf '%s\n' "listen_addresses = ''" "unix_socket_directories = '$PWD'" 'fsync = off' >>data/postgresql.conf

# The backend reports on itself.
cat >backend.sql <<'END'
select substring(pg_read_file('/proc/self/status', 0, 9999) from 'Cpus_allowed_list:\s*(\S+)')
  ~ '^\d+$', pg_read_file('/proc/self/maps', 0, 999999) ~ 'jemalloc'
END
capture as_user numatype tune --runs 5 --affinity sparse --allocator jemalloc --memory default \
  --autonuma default --huge-pages default --json saved.json --ready 'pg_isready -q' \
  --client '[ -e log ] || pgbench -i; pgbench -S -c 2 -t 200 && psql -XAtf backend.sql >>log' \
  --cleanup '[ ! -e data/postmaster.pid ]' -- postgres
ended 0 '[11/11]'
expect_part '--affinity sparse --allocator jemalloc' echo "$out"
expect 11 from_json "sum(run['seconds'] > 0 and run['failure'] is None for run in saved['runs'])"
[ "$(nproc)" = 1 ] || expect '6 f|f 5 t|t' sh -c 'sort log | uniq -c | xargs'

# pg_ctl leaves the server running behind it.
capture as_user numatype tune --runs 5 --affinity default --allocator default --memory default \
  --autonuma default --huge-pages default --ready 'pg_isready -q' --stop 'pg_ctl stop --no-wait' \
  --client 'psql -XAtc "select pid from pg_stat_activity" >>pids' -- pg_ctl start --no-wait
ended 0 '[6/6]'
expect '' survivors
finish
