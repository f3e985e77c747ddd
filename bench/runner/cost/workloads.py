"""The workloads of bench/cost/workloads, and the variants that each is linked as."""

import json
from dataclasses import dataclass

from ..errors import BenchError

# The worst case that we know. Some targets make an exception of it.
TINY = "tiny_virtual"

WORKLOADS = ["vectors", "strings", "map", "unordered_map", "lru", "tree_member", "tree_static",
             "virtual_calls", "function_calls", TINY, "json_parse", "json_build", "regex"]

VARIANTS = ["plain", "unplaced", "beside", "closure", "wired", "placed"]


@dataclass(frozen=True)
class Outcome:
    seconds: float
    digest: int

    @staticmethod
    def parse(output: str) -> "Outcome":
        return Outcome(**json.loads(output))


def require_same_digest(workload: str, outcomes: dict[str, Outcome]) -> None:
    for variant, outcome in outcomes.items():
        if outcome.digest != outcomes["plain"].digest:
            raise BenchError(f"{workload}: the {variant} variant computes other results than plain")


def without_tiny(ratios: dict[str, float]) -> dict[str, float]:
    return {workload: ratio for workload, ratio in ratios.items() if workload != TINY}
