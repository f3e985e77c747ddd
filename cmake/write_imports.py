"""Writes the source of a library with the names of the runtime and the interposers, and no code.

    write_imports.py READELF RUNTIME INTERPOSERS SOURCE

Only linkers read that library. PkgConfig.cmake says why they need it.
"""

import subprocess
import sys
from pathlib import Path

SECTIONS = {"FUNC": ".text", "OBJECT": ".bss", "TLS": '.section .tbss,"awT",%nobits'}
TYPES = {"FUNC": "function", "OBJECT": "object", "TLS": "tls_object"}


def definitions(readelf: str, table: str, path: str) -> dict[str, tuple[str, int]]:
    """The type and size of each symbol that other files can bind to."""
    listing = subprocess.check_output([readelf, "--wide", table, path], text=True)
    rows = (line.split() for line in listing.splitlines())
    return {row[-1]: (row[3], int(row[2], 0)) for row in rows
            if len(row) >= 8 and row[3] in TYPES and row[4] != "LOCAL" and row[5] == "DEFAULT"
            and row[-2] != "UND"}


def assembly(name: str, kind: str, size: int) -> str:
    # An executable may make its own copy of a variable, so the size matters.
    size = 4 if kind == "FUNC" else size
    return (f"{SECTIONS[kind]}\n.balign {4 if kind == 'FUNC' else 64}\n.globl {name}\n"
            f".type {name}, %{TYPES[kind]}\n.size {name}, {size}\n{name}: .zero {size}\n")


def main(readelf: str, runtime: str, interposers: str, source: str) -> None:
    symbols = definitions(readelf, "--syms", interposers)
    symbols |= definitions(readelf, "--dyn-syms", runtime)
    text = "".join(assembly(name, *shape) for name, shape in symbols.items())
    Path(source).write_text(f'asm(R"(\n{text})");\n')


if __name__ == "__main__":
    main(*sys.argv[1:])
