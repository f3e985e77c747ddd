"""The command line of `bench/run cost`."""

import argparse
import sys
from pathlib import Path

from .. import build
from ..arguments import Parser, positive, some_of
from ..errors import UsageError
from ..interpreter import require_matplotlib
from ..machine import environment, this_machine
from ..table import Table
from . import (allocators, big_tree, compilation, instructions, memory, profiler, replicas, sources,
               start_up, throughput)
from .findings import Findings, Setup, verdict_table
from .peers import IN_DEFAULT_SETTINGS
from .workloads import OUR_WORKLOADS, VARIANTS, WORKLOADS

PARTS = {"throughput": throughput.measure, "instructions": instructions.measure,
         "allocators": allocators.measure, "tree": big_tree.measure, "memory": memory.measure,
         "compile": compilation.measure, "start-up": start_up.measure,
         "profiler": profiler.measure, "replicas": replicas.measure}
PARTS_WITH_REAL_CODE = {"throughput", "instructions", "memory", "compile"}
PACKAGES = ["bench", "cost"]


def main(arguments: list[str]) -> None:
    options = _parser().parse_args(arguments)
    variants = [name for name in VARIANTS if name == "plain" or name in options.variants]
    workloads = options.workloads or _default_workloads(options)
    if options.plot:
        _require_plottable(options.parts, variants)
    if not options.no_build:
        build.install_packages(PACKAGES)
        if PARTS_WITH_REAL_CODE & set(options.parts):
            sources.unpack(workloads, build.folder_of(options))
    if options.plot:
        require_matplotlib()
    built = build.prepare(options, PACKAGES, _targets(options.parts, workloads, variants))
    setup = Setup(built, workloads, variants, options.repeat)
    findings: list[Findings] = []
    try:
        for part in options.parts:
            findings.append(PARTS[part](setup))
    finally:
        if findings:
            _print(findings, built, options.markdown)
    if options.plot:
        from . import plot  # It needs matplotlib, and nothing else here does.
        plot.draw(findings[options.parts.index("throughput")].standings, options.plot)


def _default_workloads(options: argparse.Namespace) -> list[str]:
    if sources.are_unpacked(build.folder_of(options)):
        return WORKLOADS
    if sources.are_available() and not options.no_build:
        return WORKLOADS
    if PARTS_WITH_REAL_CODE & set(options.parts):
        print("bench/run: warning: the real code is left out, for want of Debian's source packages",
              file=sys.stderr)
    return OUR_WORKLOADS


def _require_plottable(parts: list[str], variants: list[str]) -> None:
    has_peer = any(peer in variants for peer in IN_DEFAULT_SETTINGS)
    if "throughput" not in parts or "placed" not in variants or not has_peer:
        raise UsageError("--plot needs the part throughput, the variant placed, and one of "
                         f"{':'.join(IN_DEFAULT_SETTINGS)}")


def _parser() -> Parser:
    parser = Parser("bench/run cost",
                    "Measures what placement costs, and says which targets are met.\n"
                    "docs/performance.md gives the method.")
    for name, choices in [("parts", list(PARTS)), ("workloads", WORKLOADS), ("variants", VARIANTS)]:
        parser.add_argument(f"--{name}", type=some_of(choices), default=choices, metavar="A:B",
                            help=f"only some of: {', '.join(choices)}")
    parser.set_defaults(workloads=None)
    parser.add_argument("--plot", type=Path, metavar="FILE.png",
                        help="draw the comparison with the best preloaded allocator")
    parser.add_argument("--repeat", type=positive, metavar="N",
                        help="how often to repeat each timing (default: what suits each part)")
    parser.add_argument("--markdown", action="store_true", help="print the tables as Markdown")
    build.add_options(parser)
    return parser


def _targets(parts: list[str], workloads: list[str], variants: list[str]) -> list[str]:
    programs = {"throughput": throughput.programs(workloads, variants),
                "instructions": instructions.programs(workloads, variants),
                "allocators": allocators.programs(), "tree": big_tree.PROGRAMS,
                "memory": memory.programs(workloads), "compile": compilation.programs(workloads),
                "start-up": start_up.PROGRAMS, "profiler": profiler.programs(workloads),
                "replicas": replicas.PROGRAMS}
    command = ["numatype_command"] if "profiler" in parts else []
    return command + sorted({f"cost_{name}" for part in parts for name in programs[part]})


def _print(findings: list[Findings], built: build.Build, markdown: bool) -> None:
    show = Table.markdown if markdown else Table.text
    print(f"{this_machine().line()}, Clang {built.compiler_version}.")
    settings = [f"{name}={value}" for name, value in environment().items()]
    if settings:
        print(f"Not the default settings: {' '.join(settings)}")
    verdicts = [verdict for each in findings for verdict in each.verdicts]
    details = [table for each in findings for table in each.details]
    for table in [verdict_table(verdicts), *details]:
        if table.rows:
            print(f"\n{show(table)}")
