"""Reading a replicated<T>."""

import json
from statistics import median

from ..process import output_of
from ..samples import Spread
from .findings import Findings, Setup, Verdict, times

REPEATS = 21
PROGRAMS = ["replicas"]

# The two readers then have a node and a copy each. A line that both wrote would slow them down.
TWO_NODES = ["env", "HWLOC_SYNTHETIC=numa:2 pu:1"]


def measure(setup: Setup) -> Findings:
    runs, on_two_nodes = _runs(setup, []), _runs(setup, TWO_NODES)
    typical = {name: median(run[name] for run in runs) for name in runs[0]}
    added = Spread.of(run["arrow"] - run["pointer"] for run in runs)
    speed = Spread.of(run["load"] / run["snapshot"] for run in runs)
    slowdown = Spread.of(run["snapshot"] / run["alone"] for run in on_two_nodes)
    return Findings([
        Verdict("A read through `replicated<T>`'s `->`", "a plain pointer", "at most +1 ns",
                f"{added.text('{:+.2f}'.format)} ns on {typical['pointer']:.2f}",
                added.median <= 1),
        Verdict("A snapshot, with two readers", "`std::atomic<std::shared_ptr>`",
                "throughput at least 2x",
                f"{speed.text(times)}: {typical['snapshot']:.0f} ns against {typical['load']:.0f}",
                speed.median >= 2),
        Verdict("A snapshot, with a reader on each of two made-up nodes", "one reader alone",
                "time at most 1.2x", slowdown.text(times), slowdown.median <= 1.2)])


def _runs(setup: Setup, launcher: list[str]) -> list[dict[str, float]]:
    return [json.loads(output_of([*launcher, setup.program("replicas")]))
            for _ in range(setup.repeats or REPEATS)]
