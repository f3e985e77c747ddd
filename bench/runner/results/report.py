"""Prints the summary of some runs, and has them plotted."""

from pathlib import Path

from ..samples import Spread
from ..table import Table
from .runs import Comparison, Run, comparisons_of, title_of


def show(runs: list[Run], folder: Path, stem: str) -> list[Path]:
    """Returns the plots."""
    # Not at the top of the file: bench/run first has to find a Python with matplotlib.
    from . import plots

    print(f"{summary(runs).text()}\n")
    return plots.draw(runs, folder, stem)


def summary(runs: list[Run]) -> Table:
    header = ["Setting", "Configuration", "Runs", "Million operations a second", "Relative",
              "On home node at the end"]
    rows = [row for comparison in comparisons_of(runs) for row in _rows(comparison)]
    filled = [index for index in range(len(header)) if any(row[index] for row in rows)]
    return Table(title_of(runs), [header[index] for index in filled],
                 [[row[index] for index in filled] for row in rows])


def _rows(comparison: Comparison) -> list[list[str]]:
    speeds = comparison.throughputs()
    baseline = list(speeds.values())[-1].median if len(speeds) > 1 else 0
    rows = []
    for config, repeats in comparison.repeats.items():
        speed = speeds.get(config)
        homes = [percent for run in repeats for _, percent in run.locality_over_time()[-1:]]
        rows.append([comparison.label, str(config), str(len(repeats)),
                     speed.text(_millions) if speed else "",
                     f"{speed.median / baseline:.2f}x" if speed and baseline else "",
                     Spread.of(homes).text("{:.4g}%".format) if homes else ""])
    return rows


def _millions(value: float) -> str:
    return f"{value / 1e6:#.3g}" if value < 99e6 else f"{value / 1e6:.0f}"
