"""Draws throughput and locality over time, and bars with median and range."""

import math
import re
import textwrap
from collections.abc import Callable
from pathlib import Path

from matplotlib.axes import Axes  # type: ignore
from matplotlib.figure import Figure  # type: ignore
from matplotlib.ticker import EngFormatter, PercentFormatter  # type: ignore

from .runs import CONFIGS, Comparison, Run, comparisons_of, title_of

# From Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = {"numa": "#0072b2", "interleaved": "#009e73", "regular": "#e69f00"}
HATCHES = {"numa": "", "reverse": "..", "regular": "//"}
DASHES = {"numa": "-", "reverse": ":", "regular": "--"}
WIDTH = 8
PANELS_A_ROW = 3

Curve = Callable[[Run], list[tuple[float, float]]]


def draw(runs: list[Run], folder: Path, stem: str) -> list[Path]:
    comparisons = comparisons_of(runs)
    title = title_of(runs)
    figures = {}
    if any(run.throughput_over_time() for run in runs):
        figures["bars"] = _bars(comparisons)
        figures["throughput"] = _throughput(comparisons)
    else:
        title += " (emulated machine)"
    if any(run.locality_over_time() for run in runs):
        figures["locality"] = _locality(comparisons)

    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"{stem}-{kind}.png" for kind in figures]
    for figure, path in zip(figures.values(), paths):
        figure.suptitle(wrapped(title, 90), fontsize="medium")
        _add_legend(figure)
        figure.savefig(path, dpi=110, bbox_inches="tight")
    return paths


def _bars(comparisons: list[Comparison]) -> Figure:
    slots = max(len(each.repeats) for each in comparisons) + 1
    figure = Figure((WIDTH, 1.4 + 0.25 * slots * len(comparisons)), constrained_layout=True)
    axes = figure.subplots()
    for index, comparison in enumerate(comparisons):
        speeds = comparison.throughputs()
        for slot, (config, speed) in enumerate(speeds.items()):
            axes.barh(index * slots + slot - (len(speeds) - 1) / 2, speed.median, height=0.9,
                      xerr=[[speed.median - speed.low], [speed.high - speed.median]], capsize=3,
                      color=COLOURS[config.data], hatch=HATCHES[config.threads],
                      edgecolor="white", label=str(config))
    axes.set_yticks(range(0, slots * len(comparisons), slots),
                    [wrapped(each.label, 30) for each in comparisons])
    axes.tick_params(axis="y", length=0)
    axes.invert_yaxis()
    axes.set_xlabel("operations a second: median and range")
    axes.xaxis.set_major_formatter(EngFormatter())
    _quieten(axes, grid="x")
    return figure


def _throughput(comparisons: list[Comparison]) -> Figure:
    figure = _over_time(comparisons, Run.throughput_over_time, "operations a second")
    for axes in figure.axes:
        axes.set_ylim(0, 1.1 * max(1, axes.dataLim.y1))
        axes.yaxis.set_major_formatter(EngFormatter())
    return figure


def _locality(comparisons: list[Comparison]) -> Figure:
    figure = _over_time(comparisons, Run.locality_over_time, "data on its home node")
    for axes in figure.axes:
        axes.set_ylim(0, 104)
        axes.yaxis.set_major_formatter(PercentFormatter())
    return figure


def _over_time(comparisons: list[Comparison], curve: Curve, quantity: str) -> Figure:
    """A panel for each comparison, and a line for each run."""
    rows = math.ceil(len(comparisons) / PANELS_A_ROW)
    columns = math.ceil(len(comparisons) / rows)
    figure = Figure((max(WIDTH, 3.6 * columns), 1 + 2.8 * rows), constrained_layout=True)
    for index, comparison in enumerate(comparisons):
        axes = figure.add_subplot(rows, columns, index + 1)
        for config, repeats in comparison.repeats.items():
            for points in filter(None, map(curve, repeats)):
                axes.plot(*zip(*points), DASHES[config.threads],
                          color=COLOURS[config.data], linewidth=2 if len(repeats) == 1 else 1.2,
                          marker="o" if len(points) < 20 else "", markersize=3, label=str(config))
        axes.set_title(wrapped(comparison.label, 45), fontsize="small")
        axes.set(xlabel="seconds", ylabel=quantity if index % columns == 0 else "", xlim=(0, None))
        _quieten(axes, grid="y")
    return figure


def _add_legend(figure: Figure) -> None:
    handles = {label: handle for axes in figure.axes
               for handle, label in zip(*axes.get_legend_handles_labels())}
    labels = [label for label in map(str, CONFIGS) if label in handles]
    figure.legend([handles[label] for label in labels], labels, loc="upper center",
                  bbox_to_anchor=(0.5, 0), ncol=2 if len(labels) == 4 else 3, frameon=False)


def _quieten(axes: Axes, grid: str) -> None:
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis=grid, color="0.9")
    axes.set_axisbelow(True)


def wrapped(text: str, width: int) -> str:
    text = re.sub(r" (?=\d)", "\N{NO-BREAK SPACE}", text)  # a number stays with its name
    # A pair of dollar signs, as a file's name may have, would start a formula.
    return textwrap.fill(text, width, break_on_hyphens=False).replace("$", r"\$")
