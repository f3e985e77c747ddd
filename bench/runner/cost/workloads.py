"""The workloads of bench/cost, and the variants that each is run as."""

import json
from dataclasses import dataclass
from statistics import geometric_mean

from ..errors import BenchError
from .peers import PEERS

# The worst case that we know. Some targets make an exception of it.
TINY = "tiny_virtual"

OUR_WORKLOADS = ["vectors", "strings", "map", "unordered_map", "lru", "tree_member", "tree_static",
                 "virtual_calls", "function_calls", TINY, "json_parse", "json_build", "regex"]

# Each with the Debian source package that it is built from.
REAL_CODE = {"leveldb": "leveldb", "yaml_cpp": "yaml-cpp", "jsoncpp": "libjsoncpp"}

WORKLOADS = [*OUR_WORKLOADS, *REAL_CODE]

DEFAULT_BUILDS = ["plain", "unplaced", "beside", "closure", "wired", "placed"]

# Built with -fcf-protection or -Os, and compared with a plain build that has the same flag.
FLAG_BUILDS = ["unplaced_cf", "beside_cf", "unplaced_os", "beside_os"]

VARIANTS = [*DEFAULT_BUILDS, *FLAG_BUILDS, *PEERS]


@dataclass(frozen=True)
class Outcome:
    seconds: float
    digest: int
    peak_kib: int = 0

    @staticmethod
    def parse(output: str) -> "Outcome":
        return Outcome(**json.loads(output))


def plain_build_for(variant: str) -> str:
    return f"plain_{variant.partition('_')[2]}" if variant in FLAG_BUILDS else "plain"


def variants_of(workload: str, chosen: list[str], among: list[str]) -> list[str]:
    """Real code calls malloc too, which `wired` does not catch, and its units see no closure."""
    unfit = ["wired", "closure"] if workload in REAL_CODE else []
    return [variant for variant in chosen if variant in among and variant not in unfit]


def require_same_digest(workload: str, outcomes: dict[str, Outcome]) -> None:
    for variant, outcome in outcomes.items():
        if outcome.digest != outcomes["plain"].digest:
            raise BenchError(f"{workload}: the {variant} variant computes other results than plain")


def ours(ratios: dict[str, float]) -> dict[str, float]:
    return {workload: ratio for workload, ratio in ratios.items() if workload not in REAL_CODE}


def real(ratios: dict[str, float]) -> dict[str, float]:
    return {workload: ratio for workload, ratio in ratios.items() if workload in REAL_CODE}


def without_tiny(ratios: dict[str, float]) -> dict[str, float]:
    return {workload: ratio for workload, ratio in ratios.items() if workload != TINY}


def mean_of(ratios: dict[str, float]) -> float:
    return geometric_mean(ratios.values())
