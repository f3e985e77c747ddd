"""The file of --outfile, which takes the rows of any workload."""

import os
from pathlib import Path

from .store import Row, csv_text


class ExtraFile:
    def __init__(self, path: Path) -> None:
        """Fails now, and not after the first run, if it cannot be written."""
        self._path = path
        self._columns: list[str] = []
        with path.open("ab+") as file:
            size = path.stat().st_size
            if size and os.pread(file.fileno(), 1, size - 1) != b"\n":
                file.write(b"\n")

    def add(self, rows: list[Row]) -> None:
        with self._path.open("a", encoding="utf-8") as file:
            file.write(csv_text(rows, with_header=list(rows[0]) != self._columns))
        self._columns = list(rows[0])
