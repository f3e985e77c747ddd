"""The command line of `bench/run tpch`, and its loop over the runs."""

import argparse
import math
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from .. import build
from ..arguments import Parser, positive, some_of
from ..errors import BenchError, UsageError
from ..interpreter import require_matplotlib
from ..machine import this_machine
from ..progress import with_progress
from ..results import store
from ..results.sheet import Sheet
from ..samples import interleaved
from . import report
from .answers import Result, Rows, difference
from .column_store import PACKAGE, DuckDB, find_python
from .row_store import PostgreSQL, find_programs
from .settings import DEFAULT_VALUES, Setting, settings_of

Engine = PostgreSQL | DuckDB
ENGINES = [PostgreSQL.name, DuckDB.name]
DESCRIPTION = f"""\
Runs the 22 queries of TPC-H on PostgreSQL and DuckDB, with the default settings and under one
option of `numatype run` at a time. Checks every answer, and writes a CSV file and a plot.
{report.DISCLAIMER}"""


def main(arguments: list[str]) -> None:
    options = _parser().parse_args(arguments)
    if options.duckdb_python and not options.duckdb_python.is_file():
        raise UsageError(f"--duckdb-python: there is no file {options.duckdb_python}")
    if not options.no_build:
        build.install_packages(["bench", "tpch"])
    require_matplotlib()
    built = build.prepare(options, [], ["numatype_command"])
    given = {flag: values for flag in DEFAULT_VALUES if (values := vars(options)[flag])}
    settings = settings_of(given, built.command)
    python = options.duckdb_python or find_python(built.folder / "duckdb", not options.no_build)

    machine = this_machine()
    folder = store.folder_for(options.results, machine)
    sweep = store.name_sweep()
    machine_name = store.record_machine(folder, machine, built)
    kept: list[store.Row] = []
    with tempfile.TemporaryDirectory(prefix="tpch-") as scratch:
        runs = _run_each(options, settings, python, Path(built.command), Path(scratch))
        for number, rows in enumerate(runs, start=1):
            rows = [row | {"machine": machine_name, "run": f"{sweep}-{number}"} for row in rows]
            path = store.append(folder, rows, "tpch")
            kept += rows

    sheet = Sheet.parse(str(path), store.csv_text(kept, with_header=True))
    plots = report.show(sheet, folder / f"plots-{sweep}", "tpch")
    for engine in options.engine:
        print(f"{engine}: 22 of 22 answers right in every run")
    print(f"Machine: {machine.line()}")
    if len(machine.nodes) <= 1:
        print("With one node, no difference above comes from locality.")
    print(f"Results: {path}", *(f"Plot:    {each}" for each in plots), sep="\n")


def _scale(text: str) -> float:
    try:
        scale = float(text)
    except ValueError:
        scale = math.nan
    if not 0.01 <= scale <= 1000:
        raise argparse.ArgumentTypeError(f"'{text}' is not a number from 0.01 to 1000")
    return scale


def _parser() -> Parser:
    parser = Parser("bench/run tpch", DESCRIPTION)
    parser.add_argument("--scale", type=_scale, default=0.01, metavar="FACTOR",
                        help="1 is about a gigabyte of data (default: 0.01)")
    parser.add_argument("--engine", type=some_of(ENGINES), default=ENGINES, metavar="A[:B]",
                        help=f"(default: {':'.join(ENGINES)})")
    parser.add_argument("--repeat", type=positive, default=3, metavar="N",
                        help="runs of each setting (default: 3)")
    store.add_option(parser)
    parser.add_argument("--duckdb-python", type=Path, metavar="FILE",
                        help=f"a Python that has conda-forge's {PACKAGE} (default: install it)")
    group = parser.add_argument_group("settings", "If you name any, only those are tried.")
    for flag, values in DEFAULT_VALUES.items():
        group.add_argument(flag, dest=flag, type=lambda text: list(dict.fromkeys(text.split(":"))),
                           metavar="A[:B...]", help=f"(default: {':'.join(values)})")
    build.add_options(parser)
    return parser


def _run_each(options: argparse.Namespace, settings: list[Setting], python: Path, command: Path,
              scratch: Path) -> Iterator[list[store.Row]]:
    """Yields the rows of each run whose answers are right."""
    # The server's user may be unable to read the build folder.
    for file in command, command.with_name("libnumatype-pinning.so"):
        Path(shutil.copy(file, scratch)).chmod(0o755)
    numatype = str(scratch / command.name)

    print(f"Making the data, at scale {options.scale:g}", file=sys.stderr)
    duckdb = DuckDB(python, scratch, options.scale)
    answers = duckdb.dataset.answers
    if not answers:
        print("This scale has no reference answers, so DuckDB's own stand in.", file=sys.stderr)
        answers = [result.rows for result in duckdb.run_queries([])]
    engines: list[Engine] = [
        duckdb if name == DuckDB.name
        else PostgreSQL(find_programs(), duckdb.dataset, options.scale)
        for name in options.engine]

    order = [(engine, setting) for engine in engines
             for setting in interleaved(settings, options.repeat)]
    for engine, setting in with_progress(order, lambda step: _label(*step)):
        results = engine.run_queries(setting.launcher(numatype))
        check(results, answers, _label(engine, setting))
        yield [{"date": time.strftime("%F"), "time": time.strftime("%T"), "engine": engine.name,
                "version": f"v{engine.version}", "scale": f"{options.scale:g}",
                "run_options": str(setting), "query": str(query),
                "seconds": f"{result.seconds:.6f}"}
               for query, result in enumerate(results, start=1)]


def _label(engine: Engine, setting: Setting) -> str:
    return f"{engine.name}, {str(setting) or report.DEFAULT}"


def check(results: list[Result], answers: list[Rows], label: str) -> None:
    for query, result, answer in zip(report.QUERIES, results, answers, strict=True):
        if fault := difference(result.rows, answer):
            raise BenchError(f"{label}: wrong answer to query {query}: {fault}")
