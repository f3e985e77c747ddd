"""Reading a replicated<T>."""

import json
from statistics import median

from ..process import output_of
from ..samples import Spread
from .findings import Findings, Setup, Verdict, times

REPEATS = 21
PROGRAMS = ["replicas"]


def measure(setup: Setup) -> Findings:
    runs: list[dict[str, float]] = [json.loads(output_of([setup.program("replicas")]))
                                    for _ in range(setup.repeats or REPEATS)]
    typical = {name: median(run[name] for run in runs) for name in runs[0]}
    added = Spread.of(run["arrow"] - run["pointer"] for run in runs)
    speed = Spread.of(run["load"] / run["snapshot"] for run in runs)
    return Findings([
        Verdict("A read through `replicated<T>`'s `->`", "a plain pointer", "at most +1 ns",
                f"{added.text('{:+.2f}'.format)} ns on {typical['pointer']:.2f}",
                added.median <= 1),
        Verdict("A snapshot, with two readers", "`std::atomic<std::shared_ptr>`",
                "throughput at least 2x",
                f"{speed.text(times)}: {typical['snapshot']:.0f} ns against {typical['load']:.0f}",
                speed.median >= 2)])
