"""Draws the change in each query's time under each setting."""

from pathlib import Path

from matplotlib.axes import Axes  # type: ignore
from matplotlib.colors import LinearSegmentedColormap  # type: ignore
from matplotlib.figure import Figure  # type: ignore

from ..results.plots import COLOURS, wrapped
from .report import DEFAULT, DISCLAIMER, QUERIES, Series

FULL_COLOUR = 50  # percent
SHADES = LinearSegmentedColormap.from_list("change", [COLOURS["numa"], "white", COLOURS["regular"]])


def draw(series: list[Series], path: Path) -> Path:
    heights = [len(each.runs) + 1 for each in series]
    figure = Figure((12, 0.8 + 0.32 * sum(heights)), constrained_layout=True)
    panels = figure.subplots(len(series), squeeze=False, gridspec_kw={"height_ratios": heights})
    for (axes,), each in zip(panels, series):
        _panel(axes, each)
    figure.suptitle("Change in each query's median time from the default settings, in percent. "
                    "Blue is faster; what may be noise has no colour.\n" + DISCLAIMER,
                    fontsize="medium")
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=110, bbox_inches="tight")
    return path


def _panel(axes: Axes, series: Series) -> None:
    settings = [setting for setting in series.runs if setting != DEFAULT]
    changes = [series.changes(setting) for setting in settings]
    shades = [[percent * is_clear for percent, is_clear in row] for row in changes]
    axes.imshow(shades, cmap=SHADES, vmin=-FULL_COLOUR, vmax=FULL_COLOUR, aspect="auto")
    for row, values in enumerate(changes):
        for column, (value, _) in enumerate(values):
            axes.text(column, row, f"{round(value):+}" if round(value) else "0", ha="center",
                      va="center", fontsize="x-small")
    axes.axvline(len(QUERIES) - 0.5, color="0.2", linewidth=0.8)
    axes.set_xticks(range(len(QUERIES) + 1), [*(f"Q{query}" for query in QUERIES), "all"])
    axes.set_yticks(range(len(settings)), [wrapped(setting, 40) for setting in settings])
    axes.tick_params(length=0, labelsize="small")
    axes.set_title(wrapped(series.title, 90), fontsize="medium")
    axes.spines[:].set_visible(False)
