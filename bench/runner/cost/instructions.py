"""Instruction counts of each workload in each variant."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from statistics import geometric_mean

from ..errors import BenchError
from ..progress import with_progress
from ..table import Table
from .callgrind import Profile, profile
from .findings import Findings, Setup, Verdict, percent
from .workloads import TINY, Outcome, require_same_digest, without_tiny

ROUNDS = 40


@dataclass(frozen=True)
class Comparison:
    variant: str
    baseline: str
    what: str
    against: str
    mean_limit: float | None
    worst_limit: float | None
    excuses_tiny: bool = False


COMPARISONS = [
    Comparison("unplaced", "plain", "No placed object, plugin on", "plain Clang",
               mean_limit=1.03, worst_limit=1.08, excuses_tiny=True),
    Comparison("beside", "plain", "The same, beside a global and a local `numa<>`", "plain Clang",
               mean_limit=1.03, worst_limit=1.08, excuses_tiny=True),
    Comparison("closure", "plain", "Outside the closure, `SCOPE closure`", "plain Clang",
               mean_limit=None, worst_limit=1.01),
    Comparison("placed", "wired", "Inside a `numa<>`", "hard-wired to the arena",
               mean_limit=1.05, worst_limit=None),
]


def measure(setup: Setup) -> Findings:
    counts = {workload: _count(setup, workload)
              for workload in with_progress(setup.workloads, "instructions: {}".format)}
    ratios = {each: {workload: count[each.variant] / count[each.baseline]
                     for workload, count in counts.items()}
              for each in COMPARISONS if {each.variant, each.baseline} <= set(setup.variants)}
    header = ["Workload", "plain, a round", *(f"{c.variant} / {c.baseline}" for c in ratios)]
    rows = [[workload, f"{count['plain'] // ROUNDS:,}",
             *(percent(column[workload]) for column in ratios.values())]
            for workload, count in counts.items()]
    verdicts = [_verdict(each, column) for each, column in ratios.items() if without_tiny(column)]
    return Findings(verdicts, [Table("Instructions", header, rows)])


def _count(setup: Setup, workload: str) -> dict[str, int]:
    def run(variant: str) -> Profile:
        return profile(setup.program(f"{workload}_{variant}"), str(ROUNDS))

    # Counts, unlike times, do not depend on what else is running.
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        profiles = dict(zip(setup.variants, pool.map(run, setup.variants)))
    require_same_digest(workload, {variant: Outcome.parse(each.output)
                                   for variant, each in profiles.items()})
    # A program checks the blocks that it still holds. This covers those that it has freed.
    if "placed" in profiles and profiles["placed"].glibc_allocations:
        raise BenchError(f"{workload}: the placed variant took "
                         f"{profiles['placed'].glibc_allocations} blocks from glibc "
                         f"(plain took {profiles['plain'].glibc_allocations})")
    return {variant: each.instructions for variant, each in profiles.items()}


def _verdict(comparison: Comparison, ratios: dict[str, float]) -> Verdict:
    judged = without_tiny(ratios) if comparison.excuses_tiny else ratios
    mean = geometric_mean(judged.values())
    worst, worst_name = max((ratio, name) for name, ratio in judged.items())
    limits = [(name, value, limit) for name, value, limit in
              [("mean", mean, comparison.mean_limit), ("worst", worst, comparison.worst_limit)]
              if limit]
    target = ", ".join(f"{name} at most {limit - 1:+.0%}" for name, _, limit in limits)
    measured = f"mean {percent(mean)}, worst {percent(worst)} ({worst_name})"
    if TINY in ratios and comparison.excuses_tiny:
        measured += f"; apart, {TINY} {percent(ratios[TINY])}"
    elif TINY in ratios and comparison.mean_limit:
        others = geometric_mean(without_tiny(ratios).values())
        measured += f"; mean without {TINY} {percent(others)}"
    return Verdict(comparison.what, comparison.against, f"instructions: {target}", measured,
                   all(value <= limit for _, value, limit in limits))
