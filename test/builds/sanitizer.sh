#!/usr/bin/env bash
# sanitizer.sh SANITIZER BUG REPORT: the program runs with placement off, and a bug is still found.
source "$(dirname "$0")/../support/scratch.sh"

"$here/flags.sh" "$PWD/program" -O1 "-fsanitize=$1"
expect_failure "$3" ./program "$2"
