"""The command line of `bench/run plot`."""

import os
from pathlib import Path

from ..arguments import Parser
from ..interpreter import require_matplotlib
from ..tpch import report as tpch
from . import report
from .columns import TPCH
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
        folder = options.plots / _subfolder(path, options.files) if options.plots else path.parent
        sheet = Sheet.read(path)
        for plot in (tpch.show(sheet, folder, path.stem) if sheet.layout == TPCH
                     else report.show(runs_of(sheet), folder, path.stem)):
            print(f"Plot: {plot}")


def _subfolder(path: Path, files: list[Path]) -> Path:
    """Keeps apart the plots of files with one name, as those of AN_on and AN_off have."""
    folders = [file.parent.resolve() for file in files if file.stem == path.stem]
    return path.parent.resolve().relative_to(os.path.commonpath(folders))
