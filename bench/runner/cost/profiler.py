"""What `numatype profile` adds to a program's time and memory."""

import json
import time
from dataclasses import dataclass
from statistics import geometric_mean, median

from ..process import output_of
from ..progress import with_progress
from ..samples import Spread, side_by_side
from ..table import Table
from .big_tree import NODES
from .findings import Findings, Setup, Verdict, times
from .throughput import rounds_for
from .workloads import REAL_CODE

REPEATS = 5
SECONDS_A_RUN = 0.5

ALONE, STRAYS, TRAFFIC = MODES = ["alone", "strays", "traffic"]
TIME_LIMITS = {STRAYS: 1.3, TRAFFIC: 15}


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_mib: float


Runs = dict[str, list[Run]]


def programs(workloads: list[str]) -> list[str]:
    return [f"{name}_{kind}" for name in [*_ours(workloads), "big_tree"]
            for kind in ("placed", "traced")]


def measure(setup: Setup) -> Findings:
    runs = {name: _run(setup, name, rounds_for(setup, f"{name}_placed", SECONDS_A_RUN))
            for name in with_progress(_ours(setup.workloads), "profiler: {}".format)}
    trees = {f"a tree of {nodes:,} nodes": _run(setup, "big_tree", nodes)
             for nodes in with_progress([NODES // 10, NODES], "profiler: {:,} nodes".format)}
    slowdowns = {mode: {name: _slowdown(each, mode) for name, each in (runs | trees).items()}
                 for mode in TIME_LIMITS}
    rows = [[name, *(column[name].text("{:.2f}".format) for column in slowdowns.values())]
            for name in runs | trees]
    memory = [[name, *(f"{median(run.peak_mib for run in each[mode]):.1f}" for mode in MODES)]
              for name, each in trees.items()]
    return Findings([_verdict(mode, column) for mode, column in slowdowns.items()],
                    [Table("Time under the profiler, as a multiple", ["Program", *slowdowns], rows),
                     Table("Peak MiB under the profiler", ["Program", *MODES], memory)])


def _ours(workloads: list[str]) -> list[str]:
    return [name for name in workloads if name not in REAL_CODE]


def _run(setup: Setup, name: str, size: int) -> Runs:
    def run(mode: str) -> Run:
        profiler = [] if mode == ALONE else [setup.build.command, "profile", "--"]
        program = setup.program(f"{name}_{'traced' if mode == TRAFFIC else 'placed'}")
        start = time.perf_counter()
        output = output_of([*profiler, program, str(size)])
        return Run(time.perf_counter() - start, json.loads(output).get("peak_kib", 0) / 1024)

    return side_by_side(MODES, setup.repeats or REPEATS, run)


def _slowdown(runs: Runs, mode: str) -> Spread:
    return Spread.of_ratios((run.seconds for run in runs[mode]),
                            (run.seconds for run in runs[ALONE]))


def _verdict(mode: str, slowdowns: dict[str, Spread]) -> Verdict:
    mean = geometric_mean(each.median for each in slowdowns.values())
    worst, worst_name = max((each.median, name) for name, each in slowdowns.items())
    return Verdict(f"Profiling {mode}", "no profiler", f"time: worst at most {TIME_LIMITS[mode]}x",
                   f"mean {times(mean)}, worst {times(worst)} ({worst_name})",
                   worst <= TIME_LIMITS[mode])
