"""Timings of each workload in each variant, and under each preloaded allocator."""

from dataclasses import dataclass

from ..process import output_of
from ..progress import with_progress
from ..samples import Spread, side_by_side
from ..table import Table
from .findings import Findings, Setup, Standing, Verdict, times
from .peers import IN_DEFAULT_SETTINGS, PEERS
from .workloads import (DEFAULT_BUILDS, REAL_CODE, TINY, Outcome, mean_of, ours, real,
                        require_same_digest, variants_of, without_tiny)

# Many short runs, so that most pairs fall between two changes of a shared machine's speed.
REPEATS = 61
SECONDS_A_RUN = 0.01
CALIBRATION_ROUNDS = 100

# A database needs several compactions to show its usual speed.
REAL_CODE_REPEATS = 21
REAL_CODE_ROUNDS = 100


@dataclass(frozen=True)
class Timings:
    seconds: dict[str, list[float]]

    def speed(self, variant: str, against: str = "plain") -> Spread:
        return Spread.of_ratios(self.seconds[against], self.seconds[variant])

    def standing(self) -> Standing | None:
        """Against the peer that placed code does worst against."""
        peers = [peer for peer in IN_DEFAULT_SETTINGS if peer in self.seconds]
        if not peers or "placed" not in self.seconds:
            return None
        best = min(peers, key=lambda peer: self.speed("placed", peer).median)
        return Standing(best, self.speed(best), self.speed("placed"), self.speed("placed", best))


def programs(workloads: list[str], variants: list[str]) -> list[str]:
    return [f"{workload}_{variant}" for workload in workloads
            for variant in variants_of(workload, variants, DEFAULT_BUILDS)]


def measure(setup: Setup) -> Findings:
    for peer in setup.variants:
        if peer in PEERS:
            PEERS[peer].require_loadable(setup.program(f"{setup.workloads[0]}_plain"))
    timings = {workload: _time(setup, workload)
               for workload in with_progress(setup.workloads, "throughput: {}".format)}
    standings = {workload: standing for workload, each in timings.items()
                 if (standing := each.standing())}
    against_glibc = {workload: each.speed("placed").median
                     for workload, each in timings.items() if "placed" in each.seconds}
    against_best = {workload: each.lead.median for workload, each in standings.items()}
    best = "the best preloaded allocator"
    verdicts = [*_verdicts(ours(against_best), "Inside a `numa<>`", best, 1.03, 0.95),
                *_verdicts(ours(against_glibc), "Inside a `numa<>`", "glibc", 1.25, None),
                *_verdicts(real(against_best), "Real code inside a `numa<>`", best, None, 0.95)]
    tables = [_standings_table(standings),
              _table("Throughput, as a multiple of plain", timings, setup, DEFAULT_BUILDS[1:]),
              _table("Throughput of the preloaded allocators", timings, setup, list(PEERS))]
    return Findings(verdicts, tables, standings)


def rounds_for(setup: Setup, program: str, seconds: float) -> int:
    trial = Outcome.parse(output_of([setup.program(program), str(CALIBRATION_ROUNDS)]))
    return max(1, round(seconds * CALIBRATION_ROUNDS / trial.seconds))


def _time(setup: Setup, workload: str) -> Timings:
    is_real = workload in REAL_CODE
    rounds = REAL_CODE_ROUNDS if is_real else rounds_for(setup, f"{workload}_plain", SECONDS_A_RUN)

    def run(variant: str) -> Outcome:
        program = setup.program(f"{workload}_{'plain' if variant in PEERS else variant}")
        command = PEERS[variant].command(program) if variant in PEERS else [program]
        return Outcome.parse(output_of([*command, str(rounds)]))

    outcomes = side_by_side(variants_of(workload, setup.variants, [*DEFAULT_BUILDS, *PEERS]),
                            setup.repeats or (REAL_CODE_REPEATS if is_real else REPEATS), run)
    require_same_digest(workload, {variant: runs[0] for variant, runs in outcomes.items()})
    return Timings({variant: [each.seconds for each in runs] for variant, runs in outcomes.items()})


def _verdicts(speeds: dict[str, float], what: str, against: str, least_mean: float | None,
              least: float | None) -> list[Verdict]:
    if not without_tiny(speeds):
        return []
    mean = mean_of(speeds)
    worst, worst_name = min((speed, name) for name, speed in without_tiny(speeds).items())
    limits = [(name, value, limit) for name, value, limit in
              [("mean", mean, least_mean), ("worst", worst, least)] if limit]
    measured = f"mean {times(mean)}, worst {times(worst)} ({worst_name})"
    if TINY in speeds:
        measured += f"; apart, {TINY} {times(speeds[TINY])}"
    target = ", ".join(f"{name} at least {times(limit)}" for name, _, limit in limits)
    return [Verdict(what, against, f"throughput: {target}", measured,
                    all(value >= limit for _, value, limit in limits))]


def _standings_table(standings: dict[str, Standing]) -> Table:
    return Table("Against the best preloaded allocator",
                 ["Workload", "Best", "It / plain", "placed / plain", "placed / it"],
                 [[workload, each.peer, times(each.peer_speed.median),
                   times(each.placed_speed.median), each.lead.text(times)]
                  for workload, each in standings.items()])


def _table(title: str, timings: dict[str, Timings], setup: Setup, among: list[str]) -> Table:
    columns = [variant for variant in setup.variants if variant in among]
    rows = [[workload, *(each.speed(variant).text("{:.2f}".format) if variant in each.seconds
                         else "" for variant in columns)] for workload, each in timings.items()]
    return Table(title, ["Workload", *columns], rows if columns else [])
