"""Runs other programs."""

import shlex
import signal
import subprocess
from collections.abc import Sequence
from pathlib import Path

from .errors import BenchError

Command = Sequence[str | Path]


def quoted(command: Command) -> str:
    return shlex.join(map(str, command))


def failure(command: Command, status: int, output: str) -> BenchError:
    ending = f"exited with status {status}" if status > 0 else f"died: {signal.strsignal(-status)}"
    last_lines = "\n".join(output.strip().splitlines()[-40:])
    return BenchError(f"`{quoted(command)}` {ending}\n{last_lines}".rstrip())


def output_of(command: Command, folder: Path | None = None) -> str:
    """The standard output of a command that must succeed."""
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    except OSError as error:
        raise BenchError(f"cannot run {command[0]}: {error.strerror}") from error
    if done.returncode != 0:
        raise failure(command, done.returncode, done.stdout + done.stderr)
    return done.stdout


def run_aloud(command: Command) -> None:
    """Runs a command that must succeed, with its output on our standard error."""
    if subprocess.run(command, stdout=2).returncode != 0:
        raise BenchError(f"{command[0]} failed; its output is above")
