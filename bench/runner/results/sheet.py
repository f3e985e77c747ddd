"""Reads a CSV file of results, also after a spreadsheet has saved it in its own way."""

import csv
import io
import re
import sys
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from ..errors import BenchError
from .columns import LAYOUTS, Layout
from .numbers import decimal_mark_shown_by, parse_number

MOST_BYTES = 256 << 20
_DELIMITERS = ",;\t|"


def _key(column: str) -> str:
    return re.sub(r"[\W_]", "", column).lower()


@dataclass(frozen=True)
class Line:
    place: str  # the file and the line number
    cells: dict[str, str]
    decimal_mark: str | None
    follows_header: bool

    def text(self, column: str) -> str:
        return self.cells.get(_key(column), "")

    def number(self, column: str) -> float:
        try:
            return parse_number(self.text(column), self.decimal_mark)
        except ValueError as error:
            raise BenchError(f"{self.place}: {column} {error}") from error

    def optional_number(self, column: str) -> float | None:
        return self.number(column) if self.text(column) else None


@dataclass(frozen=True)
class Sheet:
    layout: Layout
    lines: list[Line]

    @staticmethod
    def read(path: Path) -> "Sheet":
        return Sheet.parse(str(path), _read_text(path))

    @staticmethod
    def parse(name: str, text: str) -> "Sheet":
        start = "\n".join(text.splitlines()[:50]) + "\n"
        headers = [(delimiter, layout, row) for delimiter in _DELIMITERS
                   for _, row in _rows(name, start, delimiter) for layout in LAYOUTS]
        delimiter, layout, header = min(headers, key=lambda each: len(_missing(each[1], each[2])))
        if missing := _missing(layout, header):
            raise BenchError(f"{name}: the header has no column {', '.join(missing)}")
        records = _records(name, layout, _rows(name, text, delimiter))
        if not records:
            raise BenchError(f"{name}: there are no results below the header")
        mark = decimal_mark_shown_by(cells.get(_key(column), "") for _, cells, _ in records
                                     for column in layout.fractional)
        mark = mark or ("." if delimiter == "," else None)
        return Sheet(layout, [Line(place, cells, mark, first) for place, cells, first in records])


def _read_text(path: Path) -> str:
    too_large = BenchError(f"{path} is larger than the limit of {MOST_BYTES >> 20} MiB; split it")
    if path.stat().st_size > MOST_BYTES:
        raise too_large
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)  # a pipe has no size
    if len(data) > MOST_BYTES:
        raise too_large
    try:
        text = data.decode("utf-8-sig")
        if "\0" not in text:
            return text
        fault = data.index(0)
    except UnicodeDecodeError as error:
        fault = error.start + len(data) - len(error.object)
    line = data.count(b"\n", 0, fault) + 1
    raise BenchError(f"{path}:{line}: this is not UTF-8 text, but another encoding or a workbook; "
                     "save it as CSV in UTF-8")


def _rows(name: str, text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        return [(reader.line_num, [_plain(cell) for cell in row]) for row in reader]
    except csv.Error as error:
        raise BenchError(f"{name}:{reader.line_num}: {error}") from error


def _plain(cell: str) -> str:
    """Without padding, or the marks that make a spreadsheet treat a cell as text."""
    cell = unicodedata.normalize("NFKC", cell).strip().lstrip("'\ufeff")
    return cell[2:-1] if re.fullmatch(r'=".*"', cell) else cell


def _missing(layout: Layout, row: list[str]) -> list[str]:
    keys = set(map(_key, row))
    return [column for column in layout.required if _key(column) not in keys]


def _records(name: str, layout: Layout,
             rows: list[tuple[int, list[str]]]) -> list[tuple[str, dict[str, str], bool]]:
    records = []
    header: list[str] = []
    follows_header = False
    for number, row in rows:
        place = f"{name}:{number}"
        if not _missing(layout, row):
            header, follows_header = _header(place, row), True
        elif header and any(row):
            cells = dict(zip(header, row))
            if not any(cells.get(_key(column)) for column in layout.identifying):
                print(f"bench/run: {place}: skipped, as it is not a result", file=sys.stderr)
                continue
            _require_fit(place, header, row)
            records.append((place, cells, follows_header))
            follows_header = False
    return records


def _header(place: str, row: list[str]) -> list[str]:
    header = [_key(cell) for cell in row]
    while not header[-1]:
        header.pop()
    for column, cell in zip(header, row):
        if column and header.count(column) > 1:
            raise BenchError(f"{place}: there are two columns called {cell}")
    return header


def _require_fit(place: str, header: list[str], row: list[str]) -> None:
    # A spreadsheet may drop empty cells from the end, and only counters are empty there.
    lacks_cells = any(not column.startswith("perf") for column in header[len(row):])
    if lacks_cells or any(row[len(header):]):
        raise BenchError(f"{place}: the row has {len(row)} cells, but the header has {len(header)}")
