"""The options of `numatype run` that are tried, each by itself."""

import os
import subprocess
import sys
from typing import NamedTuple

from ..errors import BenchError, UsageError
from ..process import Command

DEFAULT_VALUES = {"--allocator": ["mimalloc", "jemalloc", "tbbmalloc", "tcmalloc"],
                  "--affinity": ["sparse", "dense"], "--memory": ["interleave"],
                  "--autonuma": ["on", "off"], "--huge-pages": ["on", "off"]}


class Setting(NamedTuple):
    """No words stand for the default settings."""

    words: tuple[str, ...] = ()

    def launcher(self, numatype: str) -> Command:
        return [numatype, "run", *self.words, "--"]

    def __str__(self) -> str:
        return " ".join(self.words).removeprefix("--")


def settings_of(given: dict[str, list[str]], numatype: str) -> list[Setting]:
    """The default first. What can have no effect here is left out, or refused if it was given."""
    settings = [Setting()]
    for flag, values in (given or DEFAULT_VALUES).items():
        for setting in (Setting((flag, value)) for value in values):
            done = subprocess.run([*setting.launcher(numatype), sys.executable, "-c", ""],
                                  env=os.environ | {"NUMATYPE_STRICT": "1"},
                                  capture_output=True, text=True, errors="replace")
            reason = done.stderr.partition("\n")[0].removeprefix("numatype: ")
            if done.returncode == 0:
                settings.append(setting)
            elif given:
                raise (UsageError if done.returncode == UsageError.status else BenchError)(reason)
            else:
                print(f"bench/run: leaving out {setting}: {reason}", file=sys.stderr)
    return settings
