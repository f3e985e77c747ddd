"""Gathers rows of query times, prints their summary, and has them plotted."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..errors import BenchError
from ..results.sheet import Sheet
from ..samples import Spread
from ..table import Table

DISCLAIMER = "These are not official TPC-H results, and cannot be compared with any."
QUERIES = range(1, 23)
DEFAULT = "default"


class Change(NamedTuple):
    percent: float  # of the median time
    is_clear: bool  # there are enough times, and their ranges do not overlap

    @staticmethod
    def between(times_before: list[float], times_after: list[float]) -> "Change":
        before, after = Spread.of(times_before), Spread.of(times_after)
        are_apart = after.low > before.high or after.high < before.low
        return Change(100 * (after.median / before.median - 1),
                      are_apart and min(len(times_before), len(times_after)) >= 3)


@dataclass
class Series:
    """The runs of one engine, at one scale, on one machine."""

    title: str
    runs: dict[str, list[dict[int, float]]] = field(default_factory=dict)  # by setting, then query

    def total(self, setting: str) -> Spread:
        return Spread.of(self._times(setting)[-1])

    def changes(self, setting: str) -> list[Change]:
        """From the default settings, for each query and then for all together."""
        return list(map(Change.between, self._times(DEFAULT), self._times(setting)))

    def _times(self, setting: str) -> list[list[float]]:
        runs = self.runs[setting]
        return [*([run[query] for run in runs] for query in QUERIES),
                [sum(run.values()) for run in runs]]


def series_of(sheet: Sheet) -> list[Series]:
    series: dict[tuple[str, str], Series] = {}
    runs: dict[tuple[str, ...], tuple[str, dict[int, float]]] = {}
    for line in sheet.lines:
        title = (f"{line.text('engine').lower()} {line.text('version')}, "
                 f"scale {line.number('scale'):g}")
        machine, setting = line.text("machine").lower(), line.text("run_options").lower() or DEFAULT
        key = title, machine, setting, line.text("run").lower()
        if key not in runs:
            runs[key] = line.place, {}
            own = series.setdefault((title, machine), Series(title))
            own.runs.setdefault(setting, []).append(runs[key][1])
        times, query = runs[key][1], line.number("query")
        if query not in QUERIES or query in times:
            raise BenchError(f"{line.place}: query is '{line.text('query')}', but a run has each "
                             "of 1 to 22 once")
        times[int(query)] = line.number("seconds")
        if times[int(query)] == 0:
            raise BenchError(f"{line.place}: seconds is 0; has it been rounded?")
    for place, times in runs.values():
        if len(times) < len(QUERIES):
            raise BenchError(f"{place}: its run has only {len(times)} of the 22 queries")
    if len({machine for _, machine in series}) > 1:
        for (_, machine), each in series.items():
            each.title += f", {machine}"
    return list(series.values())


def summary(series: Series) -> Table:
    return Table(series.title, ["Setting", "Runs", "Seconds for all queries", "Change in time"],
                 [[setting, str(len(runs)), series.total(setting).text("{:#.3g}".format),
                   _change(series, setting)] for setting, runs in series.runs.items()])


def _change(series: Series, setting: str) -> str:
    if setting == DEFAULT or DEFAULT not in series.runs:
        return ""
    percent, is_clear = series.changes(setting)[-1]
    return f"{percent:+.1f}%" + ("" if is_clear else ", which may be noise")


def show(sheet: Sheet, folder: Path, stem: str) -> list[Path]:
    """Returns the plot, if any setting can be compared with the default."""
    # Not at the top of the file: bench/run first has to find a Python with matplotlib.
    from . import plot

    series = series_of(sheet)
    for each in series:
        print(f"{summary(each).text()}\n")
    print(DISCLAIMER)
    compared = [each for each in series if DEFAULT in each.runs and len(each.runs) > 1]
    return [plot.draw(compared, folder / f"{stem}-changes.png")] if compared else []
