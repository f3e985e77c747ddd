"""The command line of `bench/run`, and its loop over the runs."""

import argparse
import csv
import tempfile
from collections.abc import Iterator
from pathlib import Path

from .. import build
from ..arguments import Parser, positive, some_of
from ..errors import UsageError
from ..interpreter import require_matplotlib
from ..machine import Machine, this_machine
from ..process import quoted
from ..progress import with_progress
from ..results import report, store
from ..results.columns import is_count
from ..results.extra_file import ExtraFile
from ..results.runs import runs_of
from ..results.sheet import Sheet
from ..samples import interleaved
from . import counters
from .places import Guest, Host, csv_lines_of
from .plan import DEFAULT_AXES, RUN_OPTIONS, Axes, Case, cases_of, parse_axes

WORKLOADS = list(DEFAULT_AXES)
DESCRIPTION = f"""\
Builds the workloads, runs them in each configuration, and writes CSV files and plots.

  bench/run [WORKLOAD[:WORKLOAD...]] [OPTION...] [FLAG VALUE[:VALUE...]]...
  bench/run plot FILE.csv...     plots earlier results
  bench/run tpch                 runs TPC-H's queries on PostgreSQL and DuckDB
  bench/run cost                 measures what placement costs

The workloads are {", ".join(WORKLOADS)}; the default is all.
A FLAG is one of a workload's own (docs/benchmarks.md lists them), or one of
`numatype run`: {", ".join(RUN_OPTIONS)}.
Every combination of the values is run, as in

  bench/run bst --DS_config numa:regular -t 8:16 -D 60"""


def main(arguments: list[str]) -> None:
    options, cases = _parse(arguments)
    order = interleaved(cases, options.repeat or (1 if options.guest else 3))
    place_type: type[Host | Guest] = Guest if options.guest else Host
    if options.dry_run:
        sketch = place_type(build.folder_of(options) / "bench", "numatype")
        for case in order:
            print(quoted(sketch.command(case, _extra_flags(options))))
        return

    built = _build(options, cases)
    place = place_type(built.folder / "bench", built.command)
    machine = place.machine()
    results = options.results / "guest" if options.guest else options.results
    folder = store.folder_for(results, machine)
    sweep = store.name_sweep()
    labels = {"machine": store.record_machine(folder, machine, built), "run": sweep}

    files: dict[Path, list[store.Row]] = {}
    copy = ExtraFile(options.outfile) if options.outfile else None
    for rows in _run_each(order, place, options, labels):
        files.setdefault(store.append(folder, rows), []).extend(rows)
        if copy:
            copy.add(rows)
    _report(files, folder / f"plots-{sweep}", machine, options.guest)


def _parse(arguments: list[str]) -> tuple[argparse.Namespace, list[Case]]:
    named = arguments[0] if arguments and not arguments[0].startswith("-") else None
    options, flags = _parser().parse_known_args(arguments[1:] if named else arguments)
    if options.guest and options.perf:
        raise UsageError("--perf: counters of an emulated machine mean nothing; drop --guest")
    if options.guest and options.locality is False:
        raise UsageError("--no-locality: the guest records nothing else; drop --guest")
    if options.locality is None:
        options.locality = options.guest or len(this_machine().nodes) > 1
    axes = parse_axes(flags)
    return options, [case for workload in _workloads(named, axes, options.guest)
                     for case in cases_of(workload, axes, options.guest)]


def _workloads(named: str | None, axes: Axes, in_guest: bool) -> list[str]:
    names = [*([named] if named else []), *axes.pop("--DS_name", [])]
    if not names:
        return ["bst"] if in_guest else WORKLOADS
    try:
        return some_of(WORKLOADS)(":".join(names))
    except argparse.ArgumentTypeError as error:
        raise UsageError(f"the workload {error}") from error


def _parser() -> Parser:
    parser = Parser("bench/run", DESCRIPTION)
    parser.usage = argparse.SUPPRESS
    parser.add_argument("--repeat", type=positive, metavar="N",
                        help="runs of each configuration (default: 3, or 1 in the guest)")
    parser.add_argument("--locality", action=argparse.BooleanOptionalAction,
                        help="record where the data is (default on a machine with several nodes)")
    parser.add_argument("--guest", action="store_true",
                        help="record only locality, on four emulated nodes (default workload: bst)")
    parser.add_argument("--perf", action="store_true",
                        help="add the counters that this machine has")
    store.add_option(parser)
    parser.add_argument("--outfile", type=Path, metavar="FILE",
                        help="also add the rows to this file")
    parser.add_argument("--dry-run", action="store_true",
                        help="print the commands, and build and run nothing")
    build.add_options(parser)
    return parser


def _build(options: argparse.Namespace, cases: list[Case]) -> build.Build:
    if not options.no_build:
        build.install_packages(["bench", *["guest"] * options.guest])
    require_matplotlib()
    targets = {f"bench_{case.workload}" for case in cases}
    if any(case.run_options() for case in cases):
        targets.add("numatype_command")
    return build.prepare(options, [], sorted(targets))


def _extra_flags(options: argparse.Namespace) -> list[str]:
    return ["--locality"] if options.locality else []


def _run_each(order: list[Case], place: Host | Guest, options: argparse.Namespace,
              labels: dict[str, str]) -> Iterator[list[store.Row]]:
    """Yields the rows of each run that has passed its own check."""
    events = counters.available_events() if options.perf else []
    for number, case in enumerate(with_progress(order, str), start=1):
        with tempfile.NamedTemporaryFile() as scratch:
            perf_report = Path(scratch.name)
            lines = csv_lines_of([*counters.prefix(events, perf_report),
                                  *place.command(case, _extra_flags(options))])
            counts = counters.columns(events, perf_report)
        added = {"seed": dict(case.flags).get("--seed", "1"),
                 "run_options": " ".join(case.run_options()).replace("--", ""),
                 "machine": labels["machine"], "run": f"{labels['run']}-{number}"}
        rows = [row | added | dict.fromkeys(counts, "") for row in csv.DictReader(lines)]
        rows[-1] |= counts
        if options.guest:
            # What is never recorded cannot be mistaken for performance.
            rows = [row | {column: "" for column in row if is_count(column)} for row in rows]
        yield rows


def _report(files: dict[Path, list[store.Row]], plots: Path, machine: Machine,
            in_guest: bool) -> None:
    for path, rows in files.items():
        runs = runs_of(Sheet.parse(str(path), store.csv_text(rows, with_header=True)))
        report.show(runs, plots, path.stem.replace("-locality", ""))
    print(f"{'Emulated machine' if in_guest else 'Machine'}: {machine.line()}")
    if in_guest:
        print("The guest shows where pages are. Its speed means nothing, and is not recorded.")
    elif len(machine.nodes) <= 1:
        print("With one node, no difference above comes from locality. "
              "`bench/run --guest` shows locality on four.")
    print(f"Results: {plots.parent}\nPlots:   {plots}")
