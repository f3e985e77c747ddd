"""Turns colon-separated values into the list of runs."""

import itertools
import os
from dataclasses import dataclass

from ..errors import UsageError

Axes = dict[str, list[str]]

_PINNED_AND_BOTH = {"--th_config": ["numa"], "--DS_config": ["numa", "regular"]}
_PINNED_AND_ALL = {"--th_config": ["numa"], "--DS_config": ["numa", "interleaved", "regular"]}

# What each workload sweeps unless told otherwise.
DEFAULT_AXES: dict[str, Axes] = {
    "bst": {**_PINNED_AND_BOTH, "--th_config": ["numa", "regular"]},
    "ycsb": {"--w": list("ABCDEF"), **_PINNED_AND_BOTH},
    "histogram": _PINNED_AND_BOTH,
    "array": {"--locking": ["locked", "lock-free"], **_PINNED_AND_BOTH},
    "aggregate": {"--function": ["median", "count"],
                  "--distribution": ["sequential", "moving-cluster", "zipfian"], **_PINNED_AND_ALL},
    "join": {"--method": ["hash", "index"], **_PINNED_AND_ALL},
    "lookup": _PINNED_AND_ALL,
    "triad": {"--filled-by": ["one", "all"], **_PINNED_AND_ALL},
}

# Emulation is slow, so the guest gets structures that it can fill in seconds.
GUEST_AXES: dict[str, Axes] = {
    "bst": {"--th_config": ["numa"], "-n": ["32"], "-k": ["4096"], "-D": ["10"], "-i": ["0.25"]},
    "ycsb": {"--w": ["D"], "-k": ["65536"], "-b": ["2048"], "-D": ["4"]},
    "histogram": {"--words": ["100000"]},
    "array": {"-k": ["32768"]},
    "aggregate": {"--distribution": ["moving-cluster"], "--records": ["100000"]},
    "join": {"-k": ["16384"]},
    "lookup": {"-k": ["32768"], "--update-every": ["100000"]},
    "triad": {"-k": ["2097152"]},
}

# These go to `numatype run` instead of the workload.
RUN_OPTIONS = ["--affinity", "--memory", "--allocator", "--huge-pages", "--autonuma"]

# Of a flag that is swept by default, and would otherwise be swept as well.
_OTHER_NAMES = {"-w": "--w", "--workload": "--w"}

FILE_FLAGS = ["-f", "--file"]


@dataclass(frozen=True)
class Case:
    workload: str
    flags: tuple[tuple[str, str], ...]

    def workload_arguments(self) -> list[str]:
        return [word for flag in self.flags if flag[0] not in RUN_OPTIONS for word in flag]

    def run_options(self) -> list[str]:
        return [word for flag in sorted(self.flags) if flag[0] in RUN_OPTIONS for word in flag]

    def __str__(self) -> str:
        return " ".join([self.workload, *self.workload_arguments(), *self.run_options()])


def parse_axes(arguments: list[str]) -> Axes:
    """Reads `-t 2:4`, `-t2:4`, `--w A:B` and `--w=A:B`."""
    axes = {}
    words = iter(arguments)
    for word in words:
        if not word.startswith("-"):
            raise UsageError(f"'{word}' is not a flag; name workloads first, as in bst:ycsb")
        if word.startswith("--"):
            flag, equals, value = word.partition("=")
        else:
            flag, equals, value = word[:2], "", word[2:]
        if not equals and not value:
            value = next(words, "")
            if not value or value.startswith("--"):
                raise UsageError(f"{flag} needs a value (see bench/run --help)")
        axes[_OTHER_NAMES.get(flag, flag)] = _values(flag, value)
    return axes


def _values(flag: str, text: str) -> list[str]:
    values = [text] if flag in FILE_FLAGS and os.path.exists(text) else text.split(":")
    for value in values:
        if not value:
            raise UsageError(f"{flag}: '{text}' has an empty value")
        if flag in FILE_FLAGS and not os.path.isfile(value):
            raise UsageError(f"{flag}: there is no file '{value}'")
    return list(dict.fromkeys(values))


def cases_of(workload: str, given: Axes, in_guest: bool) -> list[Case]:
    # The user's flags come last, where they also override a default that is spelt another way.
    defaults = {**DEFAULT_AXES[workload], **(GUEST_AXES[workload] if in_guest else {})}
    axes = {flag: values for flag, values in defaults.items() if flag not in given} | given
    return [Case(workload, tuple(zip(axes, values)))
            for values in itertools.product(*axes.values())]
