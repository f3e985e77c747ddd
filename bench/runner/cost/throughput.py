"""Timings of each workload in each variant."""

from statistics import geometric_mean

from ..process import output_of
from ..progress import with_progress
from ..samples import Spread, side_by_side
from ..table import Table
from .findings import Findings, Setup, Verdict, times
from .workloads import TINY, Outcome, require_same_digest, without_tiny

# Many short runs, so that most pairs fall between two changes of a shared machine's speed.
REPEATS = 61
SECONDS_A_RUN = 0.01
CALIBRATION_ROUNDS = 100


def measure(setup: Setup) -> Findings:
    speeds = {workload: _speeds(setup, workload)
              for workload in with_progress(setup.workloads, "throughput: {}".format)}
    header = ["Workload", *(variant for variant in setup.variants if variant != "plain")]
    rows = [[workload, *(speed[variant].text("{:.2f}".format) for variant in header[1:])]
            for workload, speed in speeds.items()]
    placed = {workload: speed["placed"].median
              for workload, speed in speeds.items() if "placed" in speed}
    return Findings([_verdict(placed)] if without_tiny(placed) else [],
                    [Table("Throughput, as a multiple of plain", header, rows)])


def rounds_for(setup: Setup, program: str, seconds: float) -> int:
    trial = Outcome.parse(output_of([setup.program(program), str(CALIBRATION_ROUNDS)]))
    return max(1, round(seconds * CALIBRATION_ROUNDS / trial.seconds))


def _speeds(setup: Setup, workload: str) -> dict[str, Spread]:
    def run(variant: str, rounds: int) -> Outcome:
        return Outcome.parse(output_of([setup.program(f"{workload}_{variant}"), str(rounds)]))

    rounds = rounds_for(setup, f"{workload}_plain", SECONDS_A_RUN)
    outcomes = side_by_side(setup.variants, setup.repeats or REPEATS,
                            lambda variant: run(variant, rounds))
    require_same_digest(workload, {variant: runs[0] for variant, runs in outcomes.items()})
    seconds = {variant: [each.seconds for each in runs] for variant, runs in outcomes.items()}
    return {variant: Spread.of_ratios(seconds["plain"], seconds[variant]) for variant in seconds}


def _verdict(speeds: dict[str, float]) -> Verdict:
    mean = geometric_mean(speeds.values())
    worst, worst_name = min((speed, name) for name, speed in without_tiny(speeds).items())
    measured = f"mean {times(mean)}, worst {times(worst)} ({worst_name})"
    if TINY in speeds:
        measured += f"; apart, {TINY} {times(speeds[TINY])}"
    return Verdict("Inside a `numa<>`", "glibc",
                   "throughput: mean at least 1.10x, worst at least 0.97x", measured,
                   mean >= 1.10 and worst >= 0.97)
