"""What each part of the cost table is given, and what it returns."""

from dataclasses import dataclass, field
from pathlib import Path

from ..build import Build
from ..samples import Spread
from ..table import Table


@dataclass(frozen=True)
class Setup:
    build: Build
    workloads: list[str]
    variants: list[str]
    repeats: int | None  # None leaves the number to each part

    def program(self, name: str) -> Path:
        return self.build.folder / "bench/cost" / f"cost_{name}"


@dataclass(frozen=True)
class Verdict:
    what: str
    against: str
    target: str
    measured: str
    met: bool


@dataclass(frozen=True)
class Standing:
    """How placed code compares with the best preloaded allocator. Speeds are against glibc's."""

    peer: str
    peer_speed: Spread
    placed_speed: Spread
    lead: Spread


@dataclass(frozen=True)
class Findings:
    verdicts: list[Verdict]
    details: list[Table] = field(default_factory=list)
    standings: dict[str, Standing] = field(default_factory=dict)


def verdict_table(verdicts: list[Verdict]) -> Table:
    return Table("Targets", ["What", "Against", "Target", "Measured", "Met"],
                 [[each.what, each.against, each.target, each.measured,
                   "yes" if each.met else "NO"] for each in verdicts])


def percent(ratio: float) -> str:
    return f"{ratio - 1:+.1%}"


def times(ratio: float) -> str:
    return f"{ratio:.2f}x"
