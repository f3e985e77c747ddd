"""Instruction counts of each workload in each variant."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from ..errors import BenchError
from ..progress import with_progress
from ..table import Table
from .callgrind import Profile, profile
from .findings import Findings, Setup, Verdict, percent
from .workloads import (DEFAULT_BUILDS, FLAG_BUILDS, TINY, Outcome, mean_of, ours, plain_build_for,
                        real, require_same_digest, variants_of, without_tiny)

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
    Comparison("unplaced", "plain", "Nothing placed", "plain Clang",
               mean_limit=1.02, worst_limit=1.08, excuses_tiny=True),
    Comparison("unplaced_cf", "plain_cf", "Nothing placed, with `-fcf-protection`", "plain Clang",
               mean_limit=None, worst_limit=1.20, excuses_tiny=True),
    Comparison("beside", "plain", "Ordinary objects, beside a global and a local `numa<>`",
               "plain Clang", mean_limit=1.03, worst_limit=1.08, excuses_tiny=True),
    Comparison("closure", "plain", "Outside the closure, `SCOPE closure`", "plain Clang",
               mean_limit=None, worst_limit=1.01),
    Comparison("placed", "wired", "Inside a `numa<>`", "hard-wired to the arena",
               mean_limit=1.05, worst_limit=None),
]
REAL_CODE_COMPARISON = Comparison("unplaced", "plain", "Real code, nothing placed", "plain Clang",
                                  mean_limit=None, worst_limit=1.03)

Counts = dict[str, dict[str, int]]


def programs(workloads: list[str], variants: list[str]) -> list[str]:
    return [f"{workload}_{build}" for workload in workloads
            for build in _builds(workload, variants)]


def measure(setup: Setup) -> Findings:
    counts = {workload: _count(setup, workload)
              for workload in with_progress(setup.workloads, "instructions: {}".format)}
    judged = [(REAL_CODE_COMPARISON, real(_ratios(counts, "unplaced", "plain"))),
              *((each, ours(_ratios(counts, each.variant, each.baseline))) for each in COMPARISONS)]
    usual = [("unplaced", "plain"), ("beside", "plain"), ("closure", "plain"), ("placed", "plain"),
             ("placed", "wired")]
    with_flags = [(build, plain_build_for(build)) for build in FLAG_BUILDS]
    tables = [_table("Instructions", counts, usual)]
    if set(FLAG_BUILDS) & set(setup.variants):
        tables.append(_table("Instructions with -fcf-protection and -Os", counts, with_flags))
    return Findings([_verdict(each, ratios) for each, ratios in judged if without_tiny(ratios)],
                    tables)


def _builds(workload: str, variants: list[str]) -> list[str]:
    chosen = variants_of(workload, variants, DEFAULT_BUILDS + FLAG_BUILDS)
    return list(dict.fromkeys([*map(plain_build_for, chosen), *chosen]))


def _ratios(counts: Counts, variant: str, baseline: str) -> dict[str, float]:
    return {workload: count[variant] / count[baseline] for workload, count in counts.items()
            if {variant, baseline} <= count.keys()}


def _table(title: str, counts: Counts, pairs: list[tuple[str, str]]) -> Table:
    columns = {" / ".join(pair): ratios for pair in pairs if (ratios := _ratios(counts, *pair))}
    rows = [[workload, f"{count['plain'] // ROUNDS:,}",
             *(percent(each[workload]) if workload in each else "" for each in columns.values())]
            for workload, count in counts.items()]
    return Table(title, ["Workload", "plain, a round", *columns], rows)


def _count(setup: Setup, workload: str) -> dict[str, int]:
    def run(variant: str) -> Profile:
        return profile(setup.program(f"{workload}_{variant}"), str(ROUNDS))

    # Counts, unlike times, do not depend on what else is running.
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        builds = _builds(workload, setup.variants)
        profiles = dict(zip(builds, pool.map(run, builds)))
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
    mean = mean_of(judged)
    worst, worst_name = max((ratio, name) for name, ratio in judged.items())
    limits = [(name, value, limit) for name, value, limit in
              [("mean", mean, comparison.mean_limit), ("worst", worst, comparison.worst_limit)]
              if limit]
    target = ", ".join(f"{name} at most {limit - 1:+.0%}" for name, _, limit in limits)
    measured = f"mean {percent(mean)}, worst {percent(worst)} ({worst_name})"
    if TINY in ratios and comparison.excuses_tiny:
        measured += f"; apart, {TINY} {percent(ratios[TINY])}"
    elif TINY in ratios and comparison.mean_limit:
        others = mean_of(without_tiny(ratios))
        measured += f"; mean without {TINY} {percent(others)}"
    return Verdict(comparison.what, comparison.against, f"instructions: {target}", measured,
                   all(value <= limit for _, value, limit in limits))
