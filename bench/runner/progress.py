"""Says on standard error what is being run."""

import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Step = TypeVar("Step")


def with_progress(steps: Sequence[Step], describe: Callable[[Step], str]) -> Iterator[Step]:
    """Yields each step after announcing it: on one line of a terminal, else a line each."""
    for number, step in enumerate(steps, start=1):
        line = f"[{number}/{len(steps)}] {describe(step)}"
        if sys.stderr.isatty():
            width = shutil.get_terminal_size().columns - 1
            print(f"\033[K{line[:width]}", end="\r", file=sys.stderr, flush=True)
        else:
            print(line, file=sys.stderr, flush=True)
        yield step
    if sys.stderr.isatty():
        print("\033[K", end="", file=sys.stderr, flush=True)
