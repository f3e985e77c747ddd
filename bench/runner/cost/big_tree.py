"""Lookups in a big tree, and its peak memory."""

import json
from statistics import median

from ..process import output_of
from ..progress import with_progress
from ..samples import Spread, side_by_side
from . import memory
from .findings import Findings, Setup, Verdict, times

REPEATS = 11
NODES = 4_000_000
PROGRAMS = ["big_tree_plain", "big_tree_placed"]

Runs = list[dict[str, float]]


def measure(setup: Setup) -> Findings:
    runs = {nodes: _run(setup, nodes)
            for nodes in with_progress([NODES, NODES // 10], "tree: {:,} nodes".format)}
    return Findings([_lookups(*runs[NODES]), *(_memory(nodes, *runs[nodes]) for nodes in runs)])


def _run(setup: Setup, nodes: int) -> tuple[Runs, Runs]:
    def run(name: str) -> dict[str, float]:
        return dict(json.loads(output_of([setup.program(name), str(nodes)])))

    plain, placed = side_by_side(PROGRAMS, setup.repeats or REPEATS, run).values()
    return plain, placed


def _lookups(plain: Runs, placed: Runs) -> Verdict:
    speed = Spread.of_ratios((run["seconds"] for run in plain), (run["seconds"] for run in placed))
    return Verdict(f"Lookups in a tree of {NODES:,} nodes", "glibc", "throughput at least 1.25x",
                   speed.text(times), speed.median >= 1.25)


def _memory(nodes: int, plain: Runs, placed: Runs) -> Verdict:
    theirs, ours = (median(run["peak_kib"] for run in runs) / 1024 for runs in (plain, placed))
    return memory.verdict(f"a tree of {nodes:,} nodes", theirs, ours)
