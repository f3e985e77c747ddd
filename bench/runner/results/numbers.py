"""Numbers as spreadsheets write them: 1234.5, 1,234.5, 1.234,5, 1 234,5, 1,2E+03 or 85%."""

import re
from collections.abc import Iterable

_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def decimal_mark_shown_by(cells: Iterable[str]) -> str | None:
    """The mark, if some cells leave no doubt about it and they all agree."""
    marks = {match[1] for cell in map(_bare, cells) if not _AMBIGUOUS.fullmatch(cell)
             and (match := re.fullmatch(r"\d*([.,])\d+", cell))}
    return marks.pop() if len(marks) == 1 else None


def parse_number(cell: str, decimal_mark: str | None) -> float:
    """`decimal_mark` settles what 1,234 means. Raises ValueError, with the end of a sentence."""
    text = _bare(cell)
    if not _AMBIGUOUS.fullmatch(text):
        marks = [".", ","]
    elif decimal_mark:
        marks = [decimal_mark]
    else:
        raise ValueError(f"is '{cell}', where the mark may be a decimal one or group thousands; "
                         "save the file with commas between cells and points in numbers")
    for mark in marks:
        group = "," if mark == "." else "."
        whole = rf"\d*|[1-9]\d{{0,2}}([{group}]\d{{2,3}})*[{group}]\d{{3}}"
        if re.fullmatch(rf"(?=.?\d)({whole})([{mark}]\d*)?([eE][-+]?\d\d?)?", text):
            return float(text.replace(group, "").replace(mark, "."))
    raise ValueError(f"is '{cell}', which is not a number of at least 0" if cell else "is empty")


def _bare(cell: str) -> str:
    return re.sub(r"[\s'’]", "", cell).removeprefix("+").removesuffix("%")
