#!/usr/bin/env python3
"""Checks that generated programs print the same with the plugin as without it.

The compiler is $CXX, and the flags come from pkg-config.
"""

import argparse
import os
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import zip_longest

import toolchain
from program import unit
from topics import TOPICS

PROGRAMS_PER_UNIT = 50


def difference(expected: str, actual: str) -> str:
    """What is wrong with a line of output, if anything."""
    name = expected.partition(":")[0] if expected.startswith("seed") else "the globals"
    for line, build in (expected, " even without the plugin"), (actual, ""):
        if "died: " in line:
            return f"{name} died{build}: {line.partition('died: ')[2]}"
    if expected == actual:
        return ""
    start = max(0, len(os.path.commonprefix([expected, actual])) - 40)
    return (f"{name} printed something else\n  expected: {expected[start:start + 80]}\n"
            f"  found:    {actual[start:start + 80]}")


@dataclass(frozen=True)
class Comparison:
    topics: list[str]
    builds: dict[str, list[str]]
    timeout: float | None

    def problems(self, seeds: range) -> list[str]:
        try:
            expected = self._output(seeds, toolchain.without_plugin())
        except toolchain.Failed as failure:
            return [f"without the plugin: {failure}"]
        return [f"{name}: {problem}" for name, flags in self.builds.items()
                for problem in self._problems_of_build(seeds, flags, expected)]

    def _problems_of_build(self, seeds: range, flags: list[str],
                           expected: list[str]) -> Iterator[str]:
        try:
            actual = self._output(seeds, flags)
        except toolchain.Failed as failure:
            yield self._first_to_fail(seeds, flags) or str(failure)
            return
        lines = zip_longest(expected, actual, fillvalue="")
        yield from filter(None, (difference(*pair) for pair in lines))

    def _first_to_fail(self, seeds: range, flags: list[str]) -> str:
        for seed in seeds:
            try:
                self._output(range(seed, seed + 1), flags)
            except toolchain.Failed as failure:
                return f"seed {seed} keeps its unit from being compared: {failure}"
        return ""

    def _output(self, seeds: range, flags: list[str]) -> list[str]:
        seconds = self.timeout or 15 + 2 * len(seeds)
        return toolchain.output_of(unit(seeds, self.topics), flags, seconds)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=40, help="how many programs")
    parser.add_argument("--levels", nargs="+", default=["0", "2"], help="optimisation levels")
    parser.add_argument("--topics", nargs="+", choices=TOPICS, default=TOPICS, metavar="TOPIC",
                        help=f"only some of: {', '.join(TOPICS)}")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)),
                        help=f"how many units of {PROGRAMS_PER_UNIT} programs to build at once")
    parser.add_argument("--timeout", type=float, metavar="SECONDS",
                        help="how long a unit may compile (default: 15, and 2 for each program)")
    parser.add_argument("--sanitize", action="store_true",
                        help="check the programs themselves, under ASan and UBSan, with no plugin")
    parser.add_argument("--print", action="store_true", help="print the source instead")
    arguments = parser.parse_args()
    if arguments.first < 0 or arguments.count < 1 or arguments.jobs < 1:
        parser.error("--first must be at least 0, and --count and --jobs at least 1")
    if arguments.timeout is not None and arguments.timeout <= 0:
        parser.error("--timeout must be positive")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    seeds = range(arguments.first, arguments.first + arguments.count)
    topics = [name for name in TOPICS if name in arguments.topics]
    if arguments.print:
        print(unit(seeds, topics))
        return 0

    flags = (toolchain.without_plugin() + toolchain.SANITIZERS if arguments.sanitize
             else toolchain.with_plugin())
    builds = {f"-O{level}": [f"-O{level}", *flags] for level in arguments.levels}
    comparison = Comparison(topics, builds, arguments.timeout)
    units = [seeds[start:start + PROGRAMS_PER_UNIT]
             for start in range(0, len(seeds), PROGRAMS_PER_UNIT)]
    agreed = True
    with ThreadPoolExecutor(arguments.jobs) as pool:
        for each, problems in zip(units, pool.map(comparison.problems, units)):
            print(f"seeds {each[0]}-{each[-1]}: {'FAILED' if problems else 'same'}", *problems,
                  sep="\n", flush=True)
            agreed = agreed and not problems
    return 0 if agreed else 1


if __name__ == "__main__":
    sys.exit(main())
