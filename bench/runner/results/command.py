"""The command line of `bench/run plot`."""

from pathlib import Path

from ..arguments import Parser
from ..interpreter import require_matplotlib
from . import report
from .runs import runs_of
from .sheet import Sheet


def main(arguments: list[str]) -> None:
    parser = Parser("bench/run plot", "Summarises and plots all the runs in each file of results.")
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE.csv")
    parser.add_argument("--plots", type=Path, metavar="DIR",
                        help="where the plots go (default: beside each file)")
    options = parser.parse_args(arguments)
    require_matplotlib()
    for path in options.files:
        for plot in report.show(runs_of(Sheet.read(path)), options.plots or path.parent, path.stem):
            print(f"Plot: {plot}")
