"""Builds a unit and runs it. The compiler is $CXX, and the flags come from pkg-config."""

import os
import re
import shlex
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

PRELUDE = Path(__file__).with_name("prelude")
# What is no Mortal is at least overwritten when it is freed. glibc's thread cache would skip that.
ENVIRONMENT = {"GLIBC_TUNABLES": "glibc.malloc.perturb=165:glibc.malloc.tcache_count=0",
               "ASAN_OPTIONS": "detect_leaks=0"}
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


class Failed(Exception):
    """A unit gave no output to compare."""


def package_flags(option: str) -> list[str]:
    return shlex.split(subprocess.check_output(["pkg-config", option, "numatype"], text=True))


def without_plugin() -> list[str]:
    return ["-DNUMATYPE_SHALLOW", *package_flags("--cflags-only-I")]


def with_plugin() -> list[str]:
    return package_flags("--cflags")


def output_of(source: str, flags: Sequence[str], seconds: float) -> list[str]:
    """The lines that a unit prints. Each step has `seconds` to finish."""
    compiler = [os.environ.get("CXX", "clang++-22"), "-std=c++26", "-w", *flags]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "unit.cpp").write_text(source)
        # With no link to follow, the driver is the compiler, so a timeout leaves nothing running.
        _run("the compiler", [*compiler, "-fverify-intermediate-code", "-fno-crash-diagnostics",
                              f"-I{PRELUDE.resolve()}", "-c", "unit.cpp"], folder, seconds)
        _run("the linker", [*compiler, "unit.o", *package_flags("--libs")], folder, seconds)
        return _run("the unit", ["./a.out"], folder, seconds, ENVIRONMENT).splitlines()


def _run(what: str, command: list[str], folder: str, seconds: float,
         settings: dict[str, str] | None = None) -> str:
    try:
        done = subprocess.run(command, cwd=folder, env=os.environ | (settings or {}), text=True,
                              errors="replace", capture_output=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        raise Failed(f"{what} did not finish in {seconds:.0f} s") from None
    if done.returncode == 0:
        # A sanitizer reports on a program whose parent goes on.
        print(*re.findall(r"SUMMARY: .*\n", done.stderr), sep="", end="", flush=True)
        return done.stdout
    status = done.returncode
    ending = f"exit status {status}" if status > 0 else signal.strsignal(-status)
    lines = [line for line in done.stderr.splitlines() if not re.match(r" *(#\d|\d* \|)", line)]
    raise Failed("\n  ".join([f"{what} failed: {ending}", *(line[:200] for line in lines[:10])]))
