"""The command line of `bench/run cost`."""

import argparse

from .. import build
from ..arguments import Parser, positive, some_of
from ..machine import environment, this_machine
from ..table import Table
from . import allocators, big_tree, compilation, instructions, profiler, start_up, throughput
from .findings import Findings, Setup, verdict_table
from .workloads import VARIANTS, WORKLOADS

PARTS = {"instructions": instructions.measure, "throughput": throughput.measure,
         "allocators": allocators.measure, "tree": big_tree.measure,
         "compile": compilation.measure, "start-up": start_up.measure,
         "profiler": profiler.measure}


def main(arguments: list[str]) -> None:
    options = _parser().parse_args(arguments)
    variants = [name for name in VARIANTS if name == "plain" or name in options.variants]
    built = build.prepare(options, ["bench", "cost"], _targets(options, variants))
    setup = Setup(built, options.workloads, variants, options.repeat)
    findings: list[Findings] = []
    try:
        for part in options.parts:
            findings.append(PARTS[part](setup))
    finally:
        if findings:
            _print(findings, built, options.markdown)


def _parser() -> Parser:
    parser = Parser("bench/run cost",
                    "Measures what placement costs, and says which targets are met.\n"
                    "docs/performance.md gives the method.")
    for name, choices in [("parts", list(PARTS)), ("workloads", WORKLOADS), ("variants", VARIANTS)]:
        parser.add_argument(f"--{name}", type=some_of(choices), default=choices, metavar="A:B",
                            help=f"only some of: {', '.join(choices)}")
    parser.add_argument("--repeat", type=positive, metavar="N",
                        help="how often to repeat each timing (default: what suits each part)")
    parser.add_argument("--markdown", action="store_true", help="print the tables as Markdown")
    build.add_options(parser)
    return parser


def _targets(options: argparse.Namespace, variants: list[str]) -> list[str]:
    linked = [f"{workload}_{variant}" for workload in options.workloads for variant in variants]
    programs: dict[str, list[str]] = {
        "instructions": linked, "throughput": linked, "allocators": allocators.PROGRAMS,
        "tree": big_tree.PROGRAMS, "start-up": start_up.PROGRAMS,
        "profiler": profiler.programs(options.workloads),
        "compile": ["start_up_placed"]}  # any program that needs the plugin
    command = ["numatype_command"] if "profiler" in options.parts else []
    return command + sorted({f"cost_{name}" for part in options.parts for name in programs[part]})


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
