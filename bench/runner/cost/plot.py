"""Draws placed code's throughput beside that of the best preloaded allocator."""

from pathlib import Path

from matplotlib.figure import Figure  # type: ignore

from ..results.plots import COLOURS, WIDTH
from .findings import Standing, times
from .workloads import REAL_CODE

BAR = 0.38


def draw(standings: dict[str, Standing], path: Path) -> None:
    # The real code stands apart, below.
    rows = [index + 0.6 * (name in REAL_CODE) for index, name in enumerate(standings)]
    figure = Figure((WIDTH, 1.2 + 0.34 * len(rows)), constrained_layout=True)
    axes = figure.subplots()
    ours = axes.barh([row - BAR / 2 for row in rows],
                     [each.placed_speed.median for each in standings.values()], BAR,
                     color=COLOURS["numa"], label="inside a numa<>, and its lead")
    peers = axes.barh([row + BAR / 2 for row in rows],
                      [each.peer_speed.median for each in standings.values()], BAR,
                      color=COLOURS["regular"], label="the best preloaded allocator")
    for bars, labels in [(ours, [times(each.lead.median) for each in standings.values()]),
                         (peers, [each.peer for each in standings.values()])]:
        axes.bar_label(bars, labels, padding=3, fontsize="x-small")
    axes.axvline(1, color="0.2", linewidth=0.8)
    axes.set_yticks(rows, list(standings))
    axes.tick_params(axis="y", length=0)
    axes.invert_yaxis()
    axes.margins(x=0.1, y=0.01)
    axes.set_xlabel("throughput on one node, as a multiple of glibc's")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncol=2, frameon=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=110, bbox_inches="tight")
