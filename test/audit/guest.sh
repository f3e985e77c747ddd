#!/bin/sh
# All that needs four nodes, in one boot of the guest.
# shellcheck source=../command/expect.sh
. "$(dirname "$0")/expect.sh"
require_guest

passed='All tests passed'
expect_part "$passed" audit_tests '[guest]'
expect_part "$passed" runtime_forbid move_pages audit_tests '[guest]~[remap]'
expect_part "$passed" runtime_forbid all audit_tests '[silent-kernel]'

expect_part 'to physical node 1; 0 KiB stayed behind' sharded_store
after_remap=${out##*behind}
expect_part 'blocks in place, 100% of' echo "$after_remap"
expect_part 'bytes (physical node 1)' echo "$after_remap"

# The cases ask the kernel too, and balancing would move their ordinary memory.
echo 0 >/proc/sys/kernel/numa_balancing
expect_part '== raw-pointer-tree' audited_cases
echo "$out"
finish
