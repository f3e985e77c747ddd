"""bench/run tpch on PostgreSQL and DuckDB. The latter comes from conda-forge."""

import os
import shutil
import subprocess
import sys
import unittest
from pathlib import Path
from unittest import mock

from programs import AS_BUILT, BENCH_RUN, BUILD, ProgramTest, rows_of
from runner.tpch.column_store import find_python


class Engines(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        find_python(BUILD / "duckdb", may_install=True)
        self.command = [BENCH_RUN, "tpch", *AS_BUILT, f"--results={self.scratch / 'results'}"]
        self.temporary = self.scratch / "temporary files"
        self.temporary.mkdir()
        self.scratch.chmod(0o755)
        # None of the user's own settings may lead anywhere else.
        variables = mock.patch.dict(os.environ, TMPDIR=str(self.temporary), PGSERVICE="absent",
                                    PGHOST=str(self.scratch), PGPORT="1")
        variables.start()
        self.addCleanup(variables.stop)

    def assert_nothing_is_left(self) -> None:
        self.assertEqual(list(self.temporary.iterdir()), [])
        self.assertEqual([folder for folder in Path("/proc").glob("[0-9]*/cwd")
                          if str(self.temporary) in os.path.realpath(folder)], [])

    def test_both_engines_under_every_kind_of_option(self) -> None:
        done = self.succeed(*self.command, "--repeat=1")
        (file,) = self.scratch.glob("results/AN_*/tpch.csv")
        self.assert_stored_format(file, "tpch.csv")
        for engine in "postgresql", "duckdb":
            self.assertIn(f"{engine}: 22 of 22 answers right", done.stdout)
            kinds = {row["run_options"].partition(" ")[0] for row in rows_of(file.read_text())
                     if row["engine"] == engine}
            self.assertEqual(kinds,
                             {"", "allocator", "affinity", "memory", "autonuma", "huge-pages"})
        self.assertEqual(len(list(file.parent.glob("plots-*/tpch-changes.png"))), 1)
        self.assert_nothing_is_left()

    def test_a_scale_without_reference_answers(self) -> None:
        done = self.succeed(*self.command, "--repeat=1", "--scale=0.02", "--engine=postgresql",
                            "--huge-pages=off")
        self.assertIn("DuckDB's own stand in", done.stderr)
        self.assertIn("[2/2] postgresql, huge-pages off", done.stderr)
        self.refuse("'hoard' is not one of", *self.command, "--allocator=hoard")

    def test_termination_keeps_the_runs_and_stops_the_server(self) -> None:
        with subprocess.Popen(self.command, stderr=subprocess.PIPE, text=True) as running:
            assert running.stderr
            next(line for line in running.stderr if line.startswith("[3/"))
            while not list(self.temporary.glob("*/.s.PGSQL.5432")) and running.poll() is None:
                pass
            running.terminate()
            running.communicate()
        self.assertEqual(running.returncode, 143)
        (file,) = self.scratch.glob("results/AN_*/tpch.csv")
        self.assertGreaterEqual(len(rows_of(file.read_text())), 44)
        self.assert_nothing_is_left()


if __name__ == "__main__":
    if not shutil.which("micromamba"):
        print("cannot run: DuckDB needs micromamba")
        sys.exit(77)
    unittest.main()
