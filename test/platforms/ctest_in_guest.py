#!/usr/bin/env python3
"""Runs the tests of a cross-build in one boot of the guest, where each file keeps its path.

    ctest_in_guest.py BUILD_FOLDER NUMA_GUEST [CTEST_ARGUMENT...]
"""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

TESTS = Path(__file__).resolve().parents[1]

# These need CMake, bash or the numatype command's helpers.
FOR_THE_HOST = "runtime.(layers|mimalloc_version)|topology.host"

PRELUDE = """
# The tests run for so long here that the kernel would join the ordinary heap's pages meanwhile,
# which looks like a leak, and sample pages for balancing, which looks like page faults.
echo madvise >/sys/kernel/mm/transparent_hugepage/enabled
echo 0 >/proc/sys/kernel/numa_balancing
export NUMATYPE_TEST_EMULATED=1
status=0
judge() {
  case $1 in
    0) echo "passed: $2" ;;
    77) echo "skipped: $2: $(cat /tmp/log)" ;;
    *) echo "FAILED: $2"; cat /tmp/log; status=1 ;;
  esac
}
"""


def settings(properties: dict[str, Any]) -> list[str]:
    """The only modification that the tests make is to put a folder first in PATH."""
    changes = properties.get("ENVIRONMENT_MODIFICATION", [])
    folders = [change.partition(":")[2] for change in changes]
    return [*properties.get("ENVIRONMENT", []), "PATH=" + ":".join([*folders, "/bin"])]


def script_and_files(test: dict[str, Any]) -> tuple[str, set[Path]]:
    properties = {each["name"]: each["value"] for each in test["properties"]}
    folder = Path(properties["WORKING_DIRECTORY"])
    program, *arguments = test["command"]
    words = [*settings(properties), "sh" if program.endswith("/sh") else program, *arguments]
    named = [Path(word.rpartition("=")[2]) for word in words]
    files = {path for path in [*named, *folder.iterdir()] if path.is_absolute() and path.is_file()}
    return (f"cd {shlex.quote(str(folder))}; env {shlex.join(words)} >/tmp/log 2>&1; "
            f"judge $? {test['name']}"), files


def main(folder: str, guest: str, *selection: str) -> None:
    listing = subprocess.check_output(["ctest", "--test-dir", folder, "--show-only=json-v1",
                                       "-LE", "guest|full", "-E", FOR_THE_HOST, *selection])
    lines = [PRELUDE]
    files = {TESTS / "command/expect.sh"}
    for line, needed in map(script_and_files, json.loads(listing)["tests"]):
        lines.append(line)
        files |= needed
    os.execv(guest, [guest, "-m", "2048", "-s", "3000", *(f"-k{path}" for path in sorted(files)),
                     "\n".join([*lines, "exit $status"])])


if __name__ == "__main__":
    main(*sys.argv[1:])
