#!/usr/bin/env python3
"""Checks that generated programs print the same with the plugin as without it.

The compiler is $CXX, and the flags come from pkg-config.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
from itertools import zip_longest
from pathlib import Path

from program import unit

PROGRAMS_PER_UNIT = 50


def package_flags(*options: str) -> list[str]:
    return shlex.split(subprocess.check_output(["pkg-config", *options, "numatype"], text=True))


def output_of(source: Path, flags: list[str]) -> list[str]:
    binary = source.with_suffix("")
    compiler = [os.environ.get("CXX", "clang++-22"), "-std=c++20", "-w"]
    subprocess.run(
        [*compiler, "-fverify-intermediate-code", f"-I{Path(__file__).parent}", *flags,
         source, "-o", binary, *package_flags("--libs")],
        check=True,
    )
    return subprocess.check_output([binary], text=True, timeout=60).splitlines()


def first_difference(expected: list[str], actual: list[str]) -> str:
    for wanted, found in zip_longest(expected, actual, fillvalue=""):
        if wanted != found:
            start = max(0, len(os.path.commonprefix([wanted, found])) - 40)
            return (f"{' '.join(wanted.split()[:2])}\n  without: {wanted[start:start + 80]}\n"
                    f"  with:    {found[start:start + 80]}")
    return ""


def check(seeds: range, levels: list[str], folder: Path) -> bool:
    source = folder / "programs.cpp"
    source.write_text(unit(seeds))
    expected = output_of(source, ["-DNUMATYPE_SHALLOW", *package_flags("--cflags-only-I")])
    agreed = True
    for level in levels:
        try:
            actual = output_of(source, [f"-O{level}", *package_flags("--cflags")])
            problem = first_difference(expected, actual)
        except subprocess.SubprocessError as error:
            problem = str(error)
        print(f"seeds {seeds[0]}-{seeds[-1]} at -O{level}: {problem or 'same'}", flush=True)
        agreed = agreed and not problem
    return agreed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=40, help="how many programs")
    parser.add_argument("--levels", nargs="+", default=["0", "2"], help="optimisation levels")
    parser.add_argument("--print", action="store_true", help="print the source instead")
    arguments = parser.parse_args()
    if arguments.first < 0 or arguments.count < 1:
        parser.error("--first must be at least 0, and --count at least 1")

    seeds = range(arguments.first, arguments.first + arguments.count)
    if arguments.print:
        print(unit(seeds))
        return 0
    with tempfile.TemporaryDirectory() as folder:
        results = [
            check(seeds[start:start + PROGRAMS_PER_UNIT], arguments.levels, Path(folder))
            for start in range(0, len(seeds), PROGRAMS_PER_UNIT)
        ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
