"""Runs the programs under test."""

import csv
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["BENCH_BUILD_DIR"])
BENCH_RUN = str(CHECKOUT / "bench/run")
AS_BUILT = ["--no-build", f"--build-dir={BUILD}"]

Done = subprocess.CompletedProcess[str]


def rows_of(text: str) -> list[dict[str, str]]:
    return list(csv.DictReader(text.splitlines()))


class ProgramTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.scratch = Path(scratch.name)

    def succeed(self, *command: str | Path) -> Done:
        done = subprocess.run(command, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done

    def refuse(self, message: str, *command: str | Path, status: int = 2) -> None:
        done = subprocess.run(command, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        self.assertIn(message, done.stderr.splitlines()[-1])
        self.assertNotIn("Traceback", done.stderr)
