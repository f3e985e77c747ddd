"""What the runtime adds to a program that does next to nothing."""

import json
import time
from dataclasses import dataclass
from pathlib import Path

from ..process import output_of
from ..samples import Spread, side_by_side
from .findings import Findings, Setup, Verdict

REPEATS = 101
PROGRAMS = ["start_up_plain", "start_up_placed"]


@dataclass(frozen=True)
class Run:
    milliseconds: float
    peak_mib: float


def measure(setup: Setup) -> Findings:
    programs = [setup.program(name) for name in PROGRAMS]
    pairs = list(zip(*side_by_side(programs, setup.repeats or REPEATS, _run).values()))
    delay = Spread.of(placed.milliseconds - plain.milliseconds for plain, placed in pairs)
    memory = Spread.of(placed.peak_mib - plain.peak_mib for plain, placed in pairs)
    signed = "{:+.1f}".format
    return Findings([
        Verdict("Start-up time, with an object on each of four nodes", "no runtime",
                "at most +3 ms", f"{delay.text(signed)} ms", delay.median <= 3),
        Verdict("Resident memory of that program", "no runtime",
                "at most +4 MiB", f"{memory.text(signed)} MiB", memory.median <= 4)])


def _run(program: Path) -> Run:
    start = time.perf_counter()
    output = output_of([program])
    return Run(1000 * (time.perf_counter() - start), json.loads(output)["peak_kib"] / 1024)
