"""Reads a CSV file of results, also after a spreadsheet has saved it in its own way."""

import codecs
import csv
import io
import re
import sys
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from ..errors import BenchError
from .columns import REQUIRED
from .numbers import decimal_mark_shown_by, parse_number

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
    lines: list[Line]

    @staticmethod
    def read(path: Path) -> "Sheet":
        return Sheet.parse(str(path), _decode(path))

    @staticmethod
    def parse(name: str, text: str) -> "Sheet":
        delimiter = max(_DELIMITERS, key=lambda each: _best_header(name, text, each)[0])
        found, header = _best_header(name, text, delimiter)
        if found < len(REQUIRED):
            missing = [column for column in REQUIRED if _key(column) not in header]
            raise BenchError(f"{name}: the header has no column {', '.join(missing)}")
        records = _records(name, _rows(name, text, delimiter))
        if not records:
            raise BenchError(f"{name}: there are no results below the header")
        mark = decimal_mark_shown_by(cells.get(_key(column), "") for _, cells, _ in records
                                     for column in ("elapsed", "interval", "TotalHome"))
        mark = mark or ("." if delimiter == "," else None)
        return Sheet([Line(place, cells, mark, first) for place, cells, first in records])


def _decode(path: Path) -> str:
    data = path.read_bytes()
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BenchError(f"{path} is a workbook; save it as CSV")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if b"\0" in data:
        raise BenchError(f"{path} is not text in a known encoding; save it as CSV in UTF-8")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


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


def _required_in(row: list[str]) -> int:
    return len(set(map(_key, REQUIRED)) & set(map(_key, row)))


def _best_header(name: str, text: str, delimiter: str) -> tuple[int, list[str]]:
    """Of the first lines, the one with the most required columns, and their number."""
    start = "\n".join(text.splitlines()[:50])
    return max(((_required_in(row), [_key(cell) for cell in row])
                for _, row in _rows(name, start, delimiter)), default=(0, []))


def _records(name: str,
             rows: list[tuple[int, list[str]]]) -> list[tuple[str, dict[str, str], bool]]:
    records = []
    header: list[str] = []
    follows_header = False
    for number, row in rows:
        place = f"{name}:{number}"
        if _required_in(row) == len(REQUIRED):
            header, follows_header = _header(place, row), True
        elif header and any(row):
            cells = dict(zip(header, row))
            if not any(cells.get(_key(column)) for column in ("th_config", "DS_config")):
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
