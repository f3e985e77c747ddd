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
from .findings import Findings, Setup, Verdict, percent, times
from .long_functions import call_chain, many_locals
from .workloads import REAL_CODE

UNIT = CHECKOUT / "bench/cost/programs/template_heavy.cpp"
LIMIT = 1.05
LONG_FUNCTION_LIMIT = 1.2
LONG_FUNCTION_REPEATS = 3


@dataclass(frozen=True)
class Size:
    name: str
    copies: int
    repeats: int


@dataclass(frozen=True)
class Compilation:
    seconds: float
    code_bytes: int


Runs = tuple[Compilation, ...]


@dataclass(frozen=True)
class LongFunction:
    name: str
    source: str
    level: str


SIZES = [Size("a template-heavy unit", copies=2, repeats=5),
         Size("one ten times the size", copies=20, repeats=3)]


def measure(setup: Setup) -> Findings:
    describe = "compile: {0.name}".format
    heavy = [verdict for size in with_progress(SIZES, describe)
             for verdict in _verdicts(setup, size)]
    functions = long_functions(calls=1_000, variables=10_000)
    real = [_real_code_verdict(setup, name) for name in setup.workloads if name in REAL_CODE]
    return Findings(heavy + real + [long_function_verdict(setup, function)
                                    for function in with_progress(functions, describe)])


def programs(workloads: list[str]) -> list[str]:
    """The first is any program that needs the plugin."""
    return ["start_up_placed", *(f"{name}_{build}" for name in workloads if name in REAL_CODE
                                 for build in ("plain", "unplaced"))]


def long_functions(calls: int, variables: int) -> list[LongFunction]:
    sources = {f"a chain of {calls:,} calls": call_chain(calls),
               f"a function with {variables:,} locals": many_locals(variables)}
    return [LongFunction(f"{name} at {level}", source, level)
            for name, source in sources.items() for level in ("-O0", "-O2")]


def long_function_verdict(setup: Setup, function: LongFunction) -> Verdict:
    with tempfile.TemporaryDirectory() as scratch:
        unit = Path(scratch, "unit.cpp")
        unit.write_text(function.source)
        plain, rewritten = _both_ways(setup, (function.level, str(unit)), LONG_FUNCTION_REPEATS)
    time, plain_seconds = _times(plain, rewritten)
    return Verdict(f"Compile time of {function.name}", "plain Clang",
                   f"at most {LONG_FUNCTION_LIMIT}x",
                   f"{time.text(times)} on {plain_seconds:.1f} s",
                   time.median <= LONG_FUNCTION_LIMIT)


def _verdicts(setup: Setup, size: Size) -> list[Verdict]:
    plain, rewritten = _both_ways(setup, ("-O2", f"-DCOPIES={size.copies}", str(UNIT)),
                                  size.repeats)
    time, plain_seconds = _times(plain, rewritten)
    growth = rewritten[0].code_bytes / plain[0].code_bytes
    return [Verdict(f"Compile time of {size.name}", "plain Clang", "at most +5%",
                    f"{time.text(percent)} on {plain_seconds:.1f} s", time.median <= LIMIT),
            Verdict(f"Code size of {size.name}", "plain Clang", "at most +5%",
                    f"{percent(growth)} on {plain[0].code_bytes:,} bytes", growth <= LIMIT)]


def _real_code_verdict(setup: Setup, name: str) -> Verdict:
    plain, rewritten = (_code_bytes(setup.program(f"{name}_{build}"))
                        for build in ("plain", "unplaced"))
    return Verdict(f"Code size of the {name} program", "plain Clang", "at most +5%",
                   f"{percent(rewritten / plain)} on {plain:,} bytes", rewritten / plain <= LIMIT)


def _both_ways(setup: Setup, arguments: tuple[str, ...], repeats: int) -> tuple[Runs, Runs]:
    """The runs without the plugin, and those with it."""
    command = (setup.build.compiler, "-std=c++20", *arguments)
    commands = [command, (*command, f"-fplugin={setup.build.plugin}")]
    plain, rewritten = zip(*(_compile_together(commands) for _ in range(setup.repeats or repeats)))
    return plain, rewritten


def _times(plain: Runs, rewritten: Runs) -> tuple[Spread, float]:
    """The plugin's time as a multiple of plain Clang's, and plain Clang's in seconds."""
    return (Spread.of_ratios((run.seconds for run in rewritten), (run.seconds for run in plain)),
            Spread.of(run.seconds for run in plain).median)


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
        output_of([*command, "-c", "-o", compiled])
        seconds = _processor_seconds() - before
        return Compilation(seconds, _code_bytes(compiled))


def _code_bytes(file: Path) -> int:
    """All that is read-only: instructions, constants and unwind tables."""
    return int(output_of(["size", file]).splitlines()[1].split()[0])


def _processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
