"""Peak memory against glibc's: of each workload, and of many threads on many nodes."""

import json
from statistics import median

from ..process import output_of
from ..progress import with_progress
from ..samples import side_by_side
from .findings import Findings, Setup, Verdict, times

REPEATS = 5
ROUNDS = 200
BUILDS = ["plain", "placed"]

# Entries for each thread, and the nodes that it spreads them over.
THREAD_CASES = [(20_000, 1), (1_000, 1), (20_000, 8), (1_000, 8)]


def programs(workloads: list[str]) -> list[str]:
    return [f"{name}_{build}" for name in [*workloads, "many_threads"] for build in BUILDS]


def measure(setup: Setup) -> Findings:
    peaks = {workload: _peaks(setup, workload, ROUNDS)
             for workload in with_progress(setup.workloads, "memory: {}".format)}
    worst = max(peaks, key=lambda name: peaks[name][1] - _allowed(peaks[name][0]))
    verdicts = [verdict(f"the workloads, at worst ({worst})", *peaks[worst])]
    for entries, nodes in with_progress(THREAD_CASES, "memory: {0[0]:,} entries".format):
        what = f"64 threads, each with {entries:,} entries on {nodes} of 8 nodes"
        verdicts.append(verdict(what, *_peaks(setup, "many_threads", entries, nodes)))
    return Findings(verdicts)


def verdict(what: str, plain_mib: float, placed_mib: float) -> Verdict:
    return Verdict(f"Peak memory of {what}", "glibc", "at most 1.05x plus 4 MiB",
                   f"{times(placed_mib / plain_mib)}: {placed_mib:.1f} MiB against {plain_mib:.1f}",
                   placed_mib <= _allowed(plain_mib))


def _allowed(plain_mib: float) -> float:
    return 1.05 * plain_mib + 4


def _peaks(setup: Setup, name: str, *arguments: int) -> tuple[float, float]:
    def run(build: str) -> float:
        output = output_of([setup.program(f"{name}_{build}"), *map(str, arguments)])
        return float(json.loads(output)["peak_kib"]) / 1024

    plain, placed = side_by_side(BUILDS, setup.repeats or REPEATS, run).values()
    return median(plain), median(placed)
