"""Adds to a folder of results. A crash or a second writer cannot harm what is there."""

import argparse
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
import secrets
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from ..build import CHECKOUT, Build
from ..machine import Machine, environment
from .columns import is_node_count
from .sheet import MOST_BYTES

Row = dict[str, str]


def add_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--results", type=Path, default=CHECKOUT / "bench/results", metavar="DIR",
                        help="where results go (default: bench/results)")


def folder_for(results: Path, machine: Machine) -> Path:
    return results / ("AN_on" if machine.autonuma_on else "AN_off")


def name_sweep() -> str:
    return f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}"


def record_machine(folder: Path, machine: Machine, build: Build) -> str:
    """Describes the machine and its settings in NAME.json, and returns the name."""
    text = json.dumps({**dataclasses.asdict(machine), "environment": environment(),
                       "clang": build.compiler_version, "build_type": build.build_type}, indent=2)
    name = f"machine-{hashlib.sha256(text.encode()).hexdigest()[:8]}"
    with _locked(folder):
        _replace(folder / f"{name}.json", f"{text}\n".encode())
    return name


def append(folder: Path, rows: list[Row], stem: str | None = None) -> Path:
    """Adds one run, all of it or none, to a file that has just its columns. Returns the file."""
    with _locked(folder):
        path = _file_for(folder, stem or _stem_of(rows[0]), rows)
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


def _stem_of(row: Row) -> str:
    stem = f"{row['DS_name']}-{sum(map(is_node_count, row))}nodes"
    stem += "-locality" * ("TotalHome" in row)
    return stem + "-perf" * any(column.startswith("perf_") for column in row)


def _file_for(folder: Path, stem: str, rows: list[Row]) -> Path:
    # The name may be taken by another release's columns, or by a spreadsheet's own dialect.
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    paths = (folder / f"{name}.csv" for name in names)
    return next(path for path in paths if not path.exists() or _can_take(path, rows))


def _can_take(path: Path, rows: list[Row]) -> bool:
    """Whether it has their header, and could still be opened with them in it."""
    if path.stat().st_size + len(csv_text(rows, with_header=True).encode()) > MOST_BYTES:
        return False
    with path.open("rb") as file:
        return file.readline().removeprefix(codecs.BOM_UTF8).rstrip() == ",".join(rows[0]).encode()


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
