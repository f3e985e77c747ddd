"""The format of the CSV files, which users keep.

stored/ has files as each release wrote them. Add a folder when a column is added; never edit one.
"""

import re
import unittest

from programs import CHECKOUT, STORED, ProgramTest, rows_of
from runner.results.report import summary
from runner.results.runs import runs_of
from runner.results.sheet import Sheet

ALL_FILES = sorted(STORED.glob("*/*.csv"))
FILES = [file for file in ALL_FILES if file.stem != "tpch"]  # test_tpch.py opens those


class Format(ProgramTest):
    def test_every_stored_file_opens_with_its_own_figures(self) -> None:
        self.assertGreaterEqual(len(FILES), 7)
        for file in FILES:
            with self.subTest(file):
                rows = rows_of(file.read_text(encoding="utf-8"))
                read = [(run, point) for run in runs_of(Sheet.read(file)) for point in run.points]
                for row, (run, point) in zip(rows, read, strict=True):
                    self.assertEqual(run.config, (row["DS_config"], row["th_config"]))
                    self.assertEqual([point.elapsed, point.operations, point.home_percent],
                                     [float(row[name]) if row.get(name) else None
                                      for name in ("elapsed", "TotalOps", "TotalHome")])
                    header = list(row)
                    for name in [*header[header.index("keyspace"):header.index("Op0")],
                                 "DS_name", "num_DS", "num_threads", "seed", "run_options"]:
                        self.assertEqual(run.settings[name], row[name])

    def test_a_column_of_a_later_release_is_ignored(self) -> None:
        for file in FILES:
            with self.subTest(file):
                header, *lines = file.read_text(encoding="utf-8").splitlines()
                later = "\n".join([f"later,{header}", *(f"7,{line}" for line in lines)])
                self.assertEqual(summary(runs_of(Sheet.parse("later", later))),
                                 summary(runs_of(Sheet.read(file))))

    def test_the_manual_names_every_column(self) -> None:
        manual = (CHECKOUT / "docs/benchmarks.md").read_text().partition("| Column |")[2]
        manual += (CHECKOUT / "docs/tpch.md").read_text()
        for file in ALL_FILES:
            for column in rows_of(file.read_text(encoding="utf-8"))[0]:
                general = re.sub(r"\d+$", "0", re.sub(r"^perf_.*", "perf_EVENT", column))
                self.assertIn(f"`{general}`", manual)


if __name__ == "__main__":
    unittest.main()
