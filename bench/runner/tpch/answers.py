"""Whether a query has given the right rows."""

import itertools
import math
from typing import NamedTuple

Rows = list[list[str]]


class Result(NamedTuple):
    seconds: float
    rows: Rows


def parse_answer(text: str) -> Rows:
    """The reference answers have a header, and bars between cells."""
    return [line.split("|") for line in text.splitlines()[1:]]


def difference(rows: Rows, expected: Rows) -> str | None:
    """The first thing that is wrong. The order of the rows is part of an answer."""
    if len(rows) != len(expected):
        return f"it has {len(rows)} rows, not {len(expected)}"
    for number, (row, wanted) in enumerate(zip(rows, expected), start=1):
        if len(row) != len(wanted) or not all(itertools.starmap(_agree, zip(row, wanted))):
            return f"row {number} is {'|'.join(row)}, not {'|'.join(wanted)}"
    return None


def _agree(cell: str, wanted: str) -> bool:
    """DuckDB divides in floating point, and PostgreSQL in decimal."""
    try:
        return math.isclose(float(cell), float(wanted), rel_tol=1e-12)
    except ValueError:
        return cell.strip() == wanted.strip()
