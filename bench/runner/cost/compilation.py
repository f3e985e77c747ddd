"""The plugin's effect on compile time and code size."""

import os
import resource
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from ..build import CHECKOUT
from ..process import output_of
from ..progress import with_progress
from ..samples import Spread
from .findings import Findings, Setup, Verdict, percent

UNIT = CHECKOUT / "bench/cost/programs/template_heavy.cpp"
LIMIT = 1.05


@dataclass(frozen=True)
class Size:
    name: str
    copies: int
    repeats: int


@dataclass(frozen=True)
class Compilation:
    seconds: float
    code_bytes: int


SIZES = [Size("a template-heavy unit", copies=2, repeats=5),
         Size("one ten times the size", copies=20, repeats=3)]


def measure(setup: Setup) -> Findings:
    return Findings([verdict for size in with_progress(SIZES, "compile: {0.name}".format)
                     for verdict in _verdicts(setup, size)])


def _verdicts(setup: Setup, size: Size) -> list[Verdict]:
    command = (setup.build.compiler, "-std=c++20", "-O2", f"-DCOPIES={size.copies}")
    commands = [command, (*command, f"-fplugin={setup.build.plugin}")]
    plain, rewritten = zip(*(_compile_together(commands)
                             for _ in range(setup.repeats or size.repeats)))
    time = Spread.of_ratios((run.seconds for run in rewritten), (run.seconds for run in plain))
    plain_seconds = Spread.of(run.seconds for run in plain).median
    growth = rewritten[0].code_bytes / plain[0].code_bytes
    return [Verdict(f"Compile time of {size.name}", "plain Clang", "at most +5%",
                    f"{time.text(percent)} on {plain_seconds:.1f} s", time.median <= LIMIT),
            Verdict(f"Code size of {size.name}", "plain Clang", "at most +5%",
                    f"{percent(growth)} on {plain[0].code_bytes:,} bytes", growth <= LIMIT)]


def _compile_together(commands: list[tuple[str, ...]]) -> list[Compilation]:
    """They share one CPU, so that each meets the same changes of its speed."""
    one_cpu = {min(os.sched_getaffinity(0))}
    with ProcessPoolExecutor(len(commands), initializer=os.sched_setaffinity,
                             initargs=(0, one_cpu)) as pool:
        return list(pool.map(_compile, commands))


def _compile(command: tuple[str, ...]) -> Compilation:
    with tempfile.TemporaryDirectory() as scratch:
        compiled = Path(scratch, "unit.o")
        before = _processor_seconds()
        output_of([*command, "-c", UNIT, "-o", compiled])
        seconds = _processor_seconds() - before
        # The first column is all that is read-only: instructions, constants and unwind tables.
        return Compilation(seconds, int(output_of(["size", compiled]).splitlines()[1].split()[0]))


def _processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
