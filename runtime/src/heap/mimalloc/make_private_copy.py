"""Copies mimalloc's shared library so that it and any other mimalloc in a process never meet.

    make_private_copy.py LIBRARY NAMES_HEADER COPY

The copy's file name becomes its soname. It exports only what the header lists, under the names
given there, and binds all else to itself. Its code is not changed: only the tables that the loader
reads are, each within its own space.
"""

import re
import struct
import sys
from pathlib import Path

# What system_calls.cpp takes over from the C library.
IMPORTS = {name: f"numatype_mi_{name}" for name in (
    "mmap", "mprotect", "madvise", "prctl", "pthread_setspecific", "open", "getenv", "environ")}

# The one name of all hidden symbols. Recent GNU linkers refuse an empty one.
HIDDEN = "numatype_mi_hidden"

PT_LOAD, PT_DYNAMIC = 1, 2
DT_NULL, DT_NEEDED, DT_STRTAB, DT_SYMTAB, DT_STRSZ, DT_SONAME, DT_RPATH = 0, 1, 5, 6, 10, 14, 15
DT_FINI_ARRAYSZ, DT_RUNPATH = 28, 29
DT_GNU_HASH, DT_VERSYM, DT_VERNEED = 0x6FFFFEF5, 0x6FFFFFF0, 0x6FFFFFFE
SHT_DYNSYM, SYMBOL_SIZE, STV_HIDDEN, ANY_VERSION = 11, 24, 2, 1


class Library:
    """A 64-bit little-endian shared library, whose table of names is being written afresh."""

    def __init__(self, path: Path) -> None:
        self.image = bytearray(path.read_bytes())
        if self.image[:6] != b"\x7fELF\x02\x01" or self.read("H", 16) != 3:
            raise ValueError("it is not a 64-bit little-endian shared library")
        self.segments: list[tuple[int, ...]] = [
            struct.unpack_from("<I4xQQ8xQ", self.image, self.read("Q", 32) + 56 * i)
            for i in range(self.read("H", 56))]
        self.entries: list[tuple[int, int]] = []  # Each tag, and where its value is.
        at = next(offset for kind, offset, _, _ in self.segments if kind == PT_DYNAMIC)
        while (tag := self.read("Q", at)) != DT_NULL:
            self.entries.append((tag, at + 8))
            at += 16
        self.names = bytearray(b"\0")

    def read(self, layout: str, at: int) -> int:
        return int(struct.unpack_from("<" + layout, self.image, at)[0])

    def write(self, layout: str, at: int, *values: int) -> None:
        struct.pack_into("<" + layout, self.image, at, *values)

    def value(self, tag: int) -> int:
        if tag not in dict(self.entries):
            raise ValueError(f"it has no dynamic entry {tag:#x}")
        return self.read("Q", dict(self.entries)[tag])

    def table(self, tag: int) -> int:
        address = self.value(tag)
        return next(offset + address - begin for kind, offset, begin, size in self.segments
                    if kind == PT_LOAD and begin <= address < begin + size)

    def symbol_count(self) -> int:
        sections = (self.read("Q", 40) + 64 * i for i in range(self.read("H", 60)))
        at = next(at for at in sections if self.read("I", at + 4) == SHT_DYNSYM)
        return self.read("Q", at + 32) // SYMBOL_SIZE

    def old_name(self, at: int) -> str:
        begin = self.table(DT_STRTAB) + self.read("I", at)
        return self.image[begin:self.image.index(0, begin)].decode()

    def set_name(self, at: int, name: str) -> None:
        """Each field that holds a name must be set once, if only to what it was."""
        text = name.encode() + b"\0"
        if text not in self.names:
            self.names += text
        self.write("I", at, self.names.index(text))

    def save(self, path: Path) -> None:
        begin, size = self.table(DT_STRTAB), self.value(DT_STRSZ)
        if len(self.names) > size:
            raise ValueError("it has no room for the new names")
        self.image[begin:begin + size] = self.names.ljust(size, b"\0")
        path.write_bytes(self.image)


def rename_symbols(library: Library, exports: dict[str, str]) -> list[str]:
    """Gives the new name of each symbol."""
    names = []
    for index in range(library.symbol_count()):
        at = library.table(DT_SYMTAB) + SYMBOL_SIZE * index
        name = library.old_name(at)
        is_defined = library.read("H", at + 6) != 0
        if is_defined and name not in exports:
            library.write("B", at + 5, STV_HIDDEN)
            library.write("Q", at + 16, 0)  # Or a linker may warn that the one name has many sizes.
        if not is_defined and name in IMPORTS:
            library.write("H", library.table(DT_VERSYM) + 2 * index, ANY_VERSION)
        names.append(exports.get(name, HIDDEN) if is_defined else IMPORTS.get(name, name))
        library.set_name(at, names[-1])
    return names


def rehash(library: Library, names: list[str]) -> None:
    """Writes a table with one bucket, in which the symbols can keep their order."""
    at = library.table(DT_GNU_HASH)
    first = library.read("I", at + 4)
    shift, bloom, chain = 6, 0, []
    for name in names[first:]:
        code = 5381
        for byte in name.encode():
            code = (code * 33 + byte) % 2**32
        bloom |= 1 << code % 64 | 1 << (code >> shift) % 64
        chain.append(code & ~1)
    chain[-1] |= 1
    library.write(f"4IQI{len(chain)}I", at, 1, first, 1, shift, bloom, first, *chain)


def rename_library(library: Library, soname: str) -> None:
    for tag, at in library.entries:
        if tag in (DT_NEEDED, DT_SONAME, DT_RPATH, DT_RUNPATH):
            library.set_name(at, soname if tag == DT_SONAME else library.old_name(at))
    # A list of the libraries that it needs versions of, each with a list of those versions.
    need, step = library.table(DT_VERNEED), 1
    while step != 0:
        library.set_name(need + 4, library.old_name(need + 4))
        version = need + library.read("I", need + 8)
        for _ in range(library.read("H", need + 2)):
            library.set_name(version + 8, library.old_name(version + 8))
            version += library.read("I", version + 12)
        step = library.read("I", need + 12)
        need += step


def drop_destructors(library: Library) -> None:
    """Other threads, and other libraries' destructors, still allocate while the process exits."""
    for tag, at in library.entries:
        if tag == DT_FINI_ARRAYSZ:
            library.write("Q", at, 0)


def main(source: Path, header: Path, copy: Path) -> None:
    exports = dict(re.findall(r"^#define (\w+) (\w+)$", header.read_text(), re.MULTILINE))
    try:
        library = Library(source)
        rehash(library, rename_symbols(library, exports))
        rename_library(library, copy.name)
        drop_destructors(library)
        library.save(copy)
    except ValueError as error:
        sys.exit(f"numatype cannot make its copy of {source}: {error}. Use a packaged mimalloc.")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
