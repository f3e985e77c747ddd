#!/usr/bin/env python3
"""Compiles the C++ samples of the given Markdown pages. docs/contributing.md has the rules."""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

HEADERS = "numatype.hpp atomic cassert cstdio iostream map memory string thread utility vector"
PRELUDE = "".join(f"#include <{header}>\n" for header in HEADERS.split())
BLOCK = re.compile(r"^( *)(?:```cpp|<!-- cpp)(.*?)\n(.*?)^\1(?:```|-->)", re.MULTILINE | re.DOTALL)


@dataclass
class Sample:
    page: Path
    line: int
    code: str
    tags: list[str]

    @property
    def warning(self) -> str | None:
        return next((tag[len("warns="):] for tag in self.tags if tag.startswith("warns=")), None)

    def source(self) -> str:
        located = f'#line {self.line} "{self.page}"\n{self.code}'
        return f"void sample_{self.line}() {{\n{located}}}\n" if "body" in self.tags else located


def samples_of(page: Path) -> list[Sample]:
    text = page.read_text()
    samples = [
        Sample(page, text.count("\n", 0, block.start(3)) + 1, block[3], block[2].split())
        for block in BLOCK.finditer(text)
    ]
    for sample in samples:
        for tag in sample.tags:
            if not re.fullmatch(r"body|program|sketch|warns=.+", tag):
                sys.exit(f"{page}:{sample.line}: unknown tag '{tag}'")
    return [sample for sample in samples if "sketch" not in sample.tags]


def package_flags(option: str) -> list[str]:
    return shlex.split(subprocess.check_output(["pkg-config", option, "numatype"], text=True))


def compile_source(source: str, flags: list[str]) -> subprocess.CompletedProcess[str]:
    command = [os.environ["CXX"], "-std=c++20", "-Wall", "-Wextra", "-Wno-unused",
               "-Wno-unused-parameter", *package_flags("--cflags"), "-xc++", "-", "-xnone", *flags]
    return subprocess.run(command, input=source, text=True, capture_output=True)


def problems_of_program(sample: Sample) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        binary = f"{folder}/sample"
        built = compile_source(sample.source(), [*package_flags("--libs"), "-o", binary])
        if built.returncode != 0 or built.stderr:
            return [built.stderr]
        status = subprocess.run([binary], timeout=60).returncode
    return [f"{sample.page}:{sample.line}: exits with status {status}"] if status else []


def problems_of_fragments(samples: list[Sample]) -> list[str]:
    built = compile_source(PRELUDE + "".join(map(Sample.source, samples)), ["-c", "-o/dev/null"])
    if built.returncode != 0:
        return [built.stderr]

    warnings = re.findall(r"^(.*?):(\d+):\d+: warning: (.*)", built.stderr, re.MULTILINE)
    problems = []
    for sample in samples:
        if sample.warning is None:
            continue
        lines = range(sample.line, sample.line + sample.code.count("\n"))
        wanted = [w for w in warnings if int(w[1]) in lines and sample.warning in w[2]]
        if not wanted:
            problems.append(f"{sample.page}:{sample.line}: no warning '{sample.warning}'")
        warnings = [w for w in warnings if w not in wanted]
    return problems + [f"{file}:{line}: warning: {text}" for file, line, text in warnings]


def main() -> int:
    problems = []
    count = 0
    for page in sys.argv[1:]:
        samples = samples_of(Path(page))
        count += len(samples)
        if fragments := [sample for sample in samples if "program" not in sample.tags]:
            problems += problems_of_fragments(fragments)
        for sample in samples:
            if "program" in sample.tags:
                problems += problems_of_program(sample)
    print(*problems, f"{count} samples, {len(problems)} problems", sep="\n")
    return 1 if problems or count == 0 else 0


if __name__ == "__main__":
    sys.exit(main())
