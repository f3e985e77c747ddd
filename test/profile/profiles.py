"""Runs a program under `numatype profile`."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass
class Profile:
    status: int
    output: str
    report: str
    data: dict[str, Any]
    folded: str


def start(command: list[str], *options: str) -> "subprocess.Popen[str]":
    files = ["--json", "profile.json", "--folded", "profile.folded"]
    return subprocess.Popen(["numatype", "profile", *files, *options, "--", *command], text=True,
                            stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True)


def finish(running: "subprocess.Popen[str]", output_so_far: str = "") -> Profile:
    output, report = running.communicate(timeout=300)
    assert Path("profile.json").exists(), report
    found = Profile(running.returncode, output_so_far + output, report,
                    json.loads(Path("profile.json").read_text()),
                    Path("profile.folded").read_text())
    Path("profile.json").unlink()
    return found


def profile(command: list[str], *options: str) -> Profile:
    return finish(start(command, *options))
