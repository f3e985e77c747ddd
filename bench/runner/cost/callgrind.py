"""Counts a program's instructions with callgrind."""

import re
from dataclasses import dataclass
from pathlib import Path

from ..errors import BenchError
from ..process import output_of

_GLIBC_ALLOCATORS = {"malloc", "calloc", "realloc", "memalign", "aligned_alloc", "posix_memalign"}


@dataclass(frozen=True)
class Profile:
    output: str
    instructions: int
    glibc_allocations: int


def profile(program: Path, argument: str) -> Profile:
    """Counts between the program's own requests, and leaves PROGRAM.callgrind to be studied."""
    record = program.with_suffix(".callgrind")
    output = output_of(["valgrind", "--quiet", "--tool=callgrind", "--instr-atstart=no",
                        "--collect-atstart=no", "--compress-strings=no", "--dump-instr=yes",
                        f"--callgrind-out-file={record}", program, argument])
    text = record.read_text(errors="replace")
    total = re.search(r"^totals: ([1-9]\d*)", text, re.MULTILINE)
    if not total:
        raise BenchError(f"callgrind counted no instructions in {program}")
    return Profile(output, int(total[1]), _glibc_allocations(text))


def _glibc_allocations(record: str) -> int:
    """How often glibc's allocator was called."""
    count = 0
    library = called_library = called_function = ""
    for line in record.splitlines():
        key, _, value = line.partition("=")
        if key == "ob":
            library = value
        elif key == "cob":
            called_library = value
        elif key == "cfn":
            called_function = re.sub(r"^__libc_|[@'].*", "", value)
        elif key == "calls":
            if called_function in _GLIBC_ALLOCATORS and "/libc.so" in (called_library or library):
                count += int(value.split()[0])
            called_library = ""
    return count
