"""Where a case runs: on this machine, or in the emulated four-node guest."""

import re
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from ..build import CHECKOUT
from ..errors import BenchError, UsageError
from ..machine import PROBE, Machine, parse_probe, this_machine
from ..process import Command, failure, output_of, quoted
from .plan import FILE_FLAGS, Case

_GUEST = [str(CHECKOUT / "test/guest/numa-guest"), "-t", "4", "-s", "86400"]
_CSV_LINE = re.compile(r"(date|\d{4}-\d\d-\d\d),")


@dataclass(frozen=True)
class Host:
    programs: Path
    numatype: str

    def machine(self) -> Machine:
        return this_machine()

    def command(self, case: Case, extra: list[str]) -> list[str]:
        launcher = [self.numatype, "run", *case.run_options(), "--"] if case.run_options() else []
        return [*launcher, str(self.programs / case.workload), *case.workload_arguments(), *extra]


@dataclass(frozen=True)
class Guest:
    programs: Path
    numatype: str

    def machine(self) -> Machine:
        return parse_probe(output_of([*_GUEST, PROBE]))

    def command(self, case: Case, extra: list[str]) -> list[str]:
        files = [str(self.programs / case.workload), *([self.numatype] * bool(case.run_options())),
                 *(value for flag, value in case.flags if flag in FILE_FLAGS)]
        flags = tuple((flag, f"/bin/{Path(value).name}" if flag in FILE_FLAGS else value)
                      for flag, value in case.flags)
        inside = Host(Path("/bin"), "/bin/numatype").command(replace(case, flags=flags), extra)
        return [*_GUEST, *(word for file in files for word in ("-f", file)), quoted(inside)]


def csv_lines_of(command: Command) -> list[str]:
    """Runs a workload, and passes on whatever else it says."""
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    lines = done.stdout.splitlines()
    # The guest has one stream for both kinds.
    remarks = "\n".join([*(line for line in lines if not _CSV_LINE.match(line)),
                         *done.stderr.splitlines()])
    if done.returncode == UsageError.status:
        raise UsageError(remarks)
    if done.returncode != 0:
        raise failure(command, done.returncode, remarks)
    if remarks:
        print(remarks, file=sys.stderr)
    rows = [line for line in lines if _CSV_LINE.match(line)]
    if len(rows) < 2:
        raise BenchError(f"`{quoted(command)}` printed no results")
    return rows
