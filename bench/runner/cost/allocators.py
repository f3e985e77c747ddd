"""The time to allocate and free a block, against other allocators."""

import json
from ctypes.util import find_library

from ..process import output_of
from ..progress import with_progress
from ..samples import Spread, interleaved
from ..table import Table
from .findings import Findings, Setup, Verdict, times

REPEATS = 21
SECONDS_A_PATTERN = 0.04  # any shorter, and starting the threads shows in the result

PEERS = {"mimalloc": "bare `mi_malloc`", "glibc": "glibc", "jemalloc": "a bound jemalloc arena",
         "memkind": "memkind", "pmr": "a `std::pmr` pool", "libnuma": "`numa_alloc_onnode`"}

# For each pattern, the nanoseconds of each repeat.
Timings = dict[str, list[float]]


def _peers() -> dict[str, str]:
    """Debian 13 has no memkind."""
    return {name: text for name, text in PEERS.items() if name != "memkind" or find_library(name)}


def programs() -> list[str]:
    return [f"allocator_{name}" for name in ["numatype", *_peers()]]


def measure(setup: Setup) -> Findings:
    peers = _peers()
    allocators = ["numatype", *peers]
    timings: dict[str, Timings] = {name: {} for name in allocators}
    order = interleaved(allocators, setup.repeats or REPEATS)
    for name in with_progress(order, "allocators: {}".format):
        for pattern, nanoseconds in _run(setup, name).items():
            timings[name].setdefault(pattern, []).append(nanoseconds)

    verdicts = []
    for name, against in peers.items():
        worst, pattern = _worst(timings["numatype"], timings[name])
        verdicts.append(Verdict("Allocate and free", against, "less time in each pattern",
                                f"worst {worst.text(times)}: {pattern}", worst.median < 1))
    rows = [[pattern, *(Spread.of(timings[name][pattern]).text(_nanoseconds)
                        for name in allocators)] for pattern in timings["numatype"]]
    return Findings(verdicts, [Table("Nanoseconds for a thread to allocate and free a block",
                                     ["Pattern", *allocators], rows)])


def _run(setup: Setup, allocator: str) -> dict[str, float]:
    report = json.loads(output_of([setup.program(f"allocator_{allocator}"),
                                   "--benchmark_format=json",
                                   f"--benchmark_min_time={SECONDS_A_PATTERN}"]))
    timings = {}
    for case in report["benchmarks"]:
        threads = case["threads"]
        pattern = f"{case['name'].split('/')[0]}, {threads} thread{'s' * (threads > 1)}"
        timings[pattern] = 1e9 * threads / case["items_per_second"]
    return timings


def _worst(ours: Timings, theirs: Timings) -> tuple[Spread, str]:
    ratios = [(Spread.of_ratios(ours[pattern], theirs[pattern]), pattern) for pattern in ours]
    return max(ratios, key=lambda each: each[0].median)


def _nanoseconds(value: float) -> str:
    return f"{value:.1f}" if value < 100 else f"{value:.0f}"
