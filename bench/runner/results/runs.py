"""Gathers rows into runs, and runs into the comparisons that plots and summaries show."""

import itertools
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import BenchError
from ..samples import Spread
from .columns import NUMERIC_SETTINGS, SETTINGS, is_node_count
from .sheet import Line, Sheet

DATA_CONFIGS = ["numa", "interleaved", "regular"]
THREAD_CONFIGS = {"numa": "pinned", "reverse": "reversed", "regular": "unpinned"}


class Config(NamedTuple):
    data: str
    threads: str

    def __str__(self) -> str:
        return f"{self.data} data, {THREAD_CONFIGS[self.threads]} threads"


# From the most placed to the least.
CONFIGS = [Config(*pair) for pair in itertools.product(DATA_CONFIGS, THREAD_CONFIGS)]


@dataclass(frozen=True)
class Point:
    elapsed: float
    operations: float | None  # None in the guest
    home_percent: float | None


@dataclass(frozen=True)
class Run:
    config: Config
    settings: dict[str, str]
    points: list[Point]

    def throughput(self) -> float | None:
        last = self.points[-1]
        return None if last.operations is None else last.operations / last.elapsed

    def throughput_over_time(self) -> list[tuple[float, float]]:
        counts = [(point.elapsed, point.operations) for point in self.points
                  if point.operations is not None]
        return [(time, (count - count_before) / (time - time_before))
                for (time_before, count_before), (time, count)
                in itertools.pairwise([(0.0, 0.0), *counts])]

    def locality_over_time(self) -> list[tuple[float, float]]:
        return [(point.elapsed, point.home_percent) for point in self.points
                if point.home_percent is not None]


@dataclass(frozen=True)
class Comparison:
    """Runs that differ only in their config."""

    label: str
    repeats: dict[Config, list[Run]]

    def throughputs(self) -> dict[Config, Spread]:
        return {config: Spread.of(speeds) for config, runs in self.repeats.items()
                if (speeds := [speed for run in runs if (speed := run.throughput()) is not None])}


def runs_of(sheet: Sheet) -> list[Run]:
    groups: dict[str, list[Line]] = {}
    unnamed: list[Line] = []
    for line in sheet.lines:
        if line.text("run"):
            groups.setdefault(line.text("run").lower(), []).append(line)
        elif unnamed and _continues(unnamed[-1], line):
            unnamed.append(line)
        else:
            unnamed = groups[line.place] = [line]
    return [_run(lines) for lines in groups.values()]


def comparisons_of(runs: list[Run]) -> list[Comparison]:
    varying = [name for name in runs[0].settings if len({run.settings[name] for run in runs}) > 1]
    groups: dict[str, list[Run]] = {}
    for run in runs:
        label = ", ".join(_phrase(name, run.settings[name]) for name in varying)
        groups.setdefault(label, []).append(run)
    return [Comparison(label, {config: repeats for config in CONFIGS
                               if (repeats := [run for run in group if run.config == config])})
            for label, group in groups.items()]


def title_of(runs: list[Run]) -> str:
    """The settings that all the runs share."""
    shared = {name: value for name, value in runs[0].settings.items()
              if value and all(run.settings[name] == value for run in runs)}
    phrases = [_phrase(name, value) for name, value in shared.items()
               if name not in ("DS_name", "interval", "seed", "machine")]
    return f"{shared.get('DS_name', 'workloads')}: {', '.join(phrases)}"


def _phrase(name: str, value: str) -> str:
    if name == "run_options":
        return value or "no run options"
    is_self_evident = name in ("DS_name", "locking", "function", "distribution", "machine")
    return value if is_self_evident else f"{name} {value}"


def _continues(before: Line, line: Line) -> bool:
    """For a workload's own output, which does not name its runs."""
    return (not line.follows_header and line.number("elapsed") > before.number("elapsed")
            and not _difference(before, line))


def _difference(first: Line, second: Line) -> str | None:
    """A column that shows the rows to be of different runs."""
    return next((column for column in ["th_config", "DS_config", *SETTINGS]
                 if _setting(first, column) != _setting(second, column)), None)


def _run(lines: list[Line]) -> Run:
    lines = sorted(lines, key=lambda line: line.number("elapsed"))
    run = Run(_config(lines[0]), _settings(lines[0]), [_point(line) for line in lines])
    for line, (before, point) in zip(lines[1:], itertools.pairwise(run.points)):
        if column := _difference(lines[0], line):
            raise BenchError(f"{line.place}: {column} is {line.text(column)!r}, but the same run "
                             f"has {lines[0].text(column)!r} at {lines[0].place}")
        if point.elapsed == before.elapsed:
            raise BenchError(f"{line.place}: its run has another row with this elapsed time; "
                             "the row is a copy, or the time has been rounded")
        if (point.operations is None) != (before.operations is None):
            raise BenchError(f"{line.place}: TotalOps is empty in only some rows of its run")
        if (point.operations or 0) < (before.operations or 0):
            raise BenchError(f"{line.place}: TotalOps falls, but the counts are cumulative")
    return run


def _point(line: Line) -> Point:
    point = Point(line.number("elapsed"), line.optional_number("TotalOps"),
                  line.optional_number("TotalHome"))
    if point.elapsed == 0:
        raise BenchError(f"{line.place}: elapsed is 0; has it been rounded?")
    if point.operations is None and point.home_percent is None:
        raise BenchError(f"{line.place}: TotalOps is empty")
    if (point.home_percent or 0) > 100:
        raise BenchError(f"{line.place}: TotalHome is '{line.text('TotalHome')}', over 100 percent")
    return point


def _config(line: Line) -> Config:
    for column, choices in ("DS_config", DATA_CONFIGS), ("th_config", list(THREAD_CONFIGS)):
        if line.text(column).lower() not in choices:
            raise BenchError(f"{line.place}: {column} is '{line.text(column)}', "
                             f"not {' or '.join(choices)}")
    return Config(line.text("DS_config").lower(), line.text("th_config").lower())


def _settings(line: Line) -> dict[str, str]:
    nodes = sum(map(is_node_count, line.cells))
    return {"nodes": str(nodes or ""), **{name: _setting(line, name) for name in SETTINGS}}


def _setting(line: Line, column: str) -> str:
    """The value as a workload writes it."""
    text = line.text(column)
    if column in NUMERIC_SETTINGS and text:
        return f"{line.number(column):.15g}"
    return {"text": text, "mix": text.upper()}.get(column, text.lower())
