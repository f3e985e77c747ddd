"""Adds to a folder of results. A crash or a second writer cannot harm what is there."""

import codecs
import contextlib
import csv
import dataclasses
import fcntl
import hashlib
import io
import itertools
import json
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from ..build import Build
from ..machine import Machine, environment
from .columns import is_node_count

Row = dict[str, str]


def record_machine(folder: Path, machine: Machine, build: Build) -> str:
    """Describes the machine and its settings in NAME.json, and returns the name."""
    text = json.dumps({**dataclasses.asdict(machine), "environment": environment(),
                       "clang": build.compiler_version, "build_type": build.build_type}, indent=2)
    name = f"machine-{hashlib.sha256(text.encode()).hexdigest()[:8]}"
    with _locked(folder):
        _replace(folder / f"{name}.json", f"{text}\n".encode())
    return name


def append(folder: Path, rows: list[Row]) -> Path:
    """Adds one run, all of it or none, to a file that has just its columns. Returns the file."""
    with _locked(folder):
        path = _file_for(folder, rows[0])
        earlier = path.read_bytes() if path.exists() else b""
        if earlier and not earlier.endswith(b"\n"):
            earlier += b"\n"
        _replace(path, earlier + csv_text(rows, with_header=not earlier).encode())
    return path


def csv_text(rows: list[Row], with_header: bool) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    if with_header:
        writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _file_for(folder: Path, row: Row) -> Path:
    stem = f"{row['DS_name']}-{sum(map(is_node_count, row))}nodes"
    stem += "-locality" * ("TotalHome" in row)
    stem += "-perf" * any(column.startswith("perf_") for column in row)
    # The name may be taken by another release's columns, or by a spreadsheet's own dialect.
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    paths = (folder / f"{name}.csv" for name in names)
    return next(path for path in paths if not path.exists() or _has_header(path, list(row)))


def _has_header(path: Path, columns: list[str]) -> bool:
    with path.open("rb") as file:
        return file.readline().removeprefix(codecs.BOM_UTF8).rstrip() == ",".join(columns).encode()


def _replace(path: Path, content: bytes) -> None:
    path = path.resolve()
    draft = path.with_name(f".{path.name}.draft")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / ".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
