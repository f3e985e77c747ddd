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
STORED = Path(__file__).with_name("stored")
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

    def assert_stored_format(self, file: Path, stored_name: str) -> None:
        """The newest stored file of that name has these columns, and no older one has others."""
        rows = rows_of(file.read_text(encoding="utf-8"))
        self.assertRegex(f"{rows[0]['date']} {rows[0]['time']}",
                         r"^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d$")
        releases = sorted(STORED.glob(f"*/{stored_name}"),
                          key=lambda path: [int(part) for part in path.parent.name.split(".")])
        headers = [[name for name in rows_of(path.read_text(encoding="utf-8"))[0]
                    if not name.startswith("perf_")] for path in releases]
        self.assertEqual(list(rows[0]), headers[-1])
        for header in headers:
            self.assertLessEqual(set(header), set(rows[0]))

    def refuse(self, message: str, *command: str | Path, status: int = 2) -> None:
        done = subprocess.run(command, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        self.assertIn(message, done.stderr.splitlines()[-1])
        self.assertNotIn("Traceback", done.stderr)
