"""The parts of bench/run tpch that need no database. test_tpch_engines.py runs the rest."""

import re
import unittest

from programs import BENCH_RUN, STORED, ProgramTest, rows_of
from runner.errors import BenchError
from runner.results.sheet import Sheet
from runner.tpch.answers import Result, difference, parse_answer
from runner.tpch.command import check
from runner.tpch.report import series_of, summary

HEADER = "engine,version,scale,run_options,query,seconds,machine,run\n"
# Made up: each query takes 0.5 s, but query 3 half that under jemalloc.
TEXT = HEADER + "".join(
    f"duckdb,v1,0.01,{setting},{query},{0.25 if setting and query == 3 else 0.5},m,run-{number}\n"
    for number, setting in enumerate(["", "allocator jemalloc"] * 3) for query in range(1, 23))


class Tpch(ProgramTest):
    def test_an_answer_may_differ_only_in_how_it_is_written(self) -> None:
        answer = parse_answer("name|sum|mean\nA|532348211.65|25.575154611454693\nB|380456|\n")
        right = [["A ", "532348211.6500", "25.5751546114546921"], ["B", "380456.00", ""]]
        self.assertIsNone(difference(right, answer))
        for wrong, fault in [(right[:1], "1 rows, not 2"), (right[::-1], "row 1 is B|"),
                             ([["A", "532348211.66", right[0][2]], right[1]], "row 1"),
                             ([right[0], ["B", "380456", "0"]], "row 2"),
                             ([right[0], ["B", "380456"]], "row 2")]:
            with self.subTest(wrong):
                self.assertIn(fault, difference(wrong, answer) or "")

    def test_a_wrong_answer_names_its_query(self) -> None:
        results = [Result(1, [["2" if query == 17 else "1"]]) for query in range(1, 23)]
        with self.assertRaisesRegex(BenchError, "duckdb: wrong answer to query 17"):
            check(results, [[["1"]]] * 22, "duckdb")

    def test_the_change_of_each_query(self) -> None:
        for text in TEXT, TEXT.replace(",", ";").replace(".", ","), TEXT + "Total,,,,506,9,,\n":
            (series,) = series_of(Sheet.parse("saved", text))
            self.assertEqual(series.changes("allocator jemalloc")[:22],
                             [*[(0, False)] * 2, (-50, True), *[(0, False)] * 19])
            self.assertEqual(summary(series).rows, [["default", "3", "11.0", ""],
                                                    ["allocator jemalloc", "3", "10.8", "-2.3%"]])
        (once,) = series_of(Sheet.parse("saved", "\n".join(TEXT.splitlines()[:45])))
        self.assertEqual(summary(once).rows[1][-1], "-2.3%, which may be noise")

    def test_a_damaged_file(self) -> None:
        lines = TEXT.splitlines(keepends=True)
        for text, message in [("".join(lines[:-1]), ":112: its run has only 21 of the 22"),
                              (TEXT + lines[1], ":134: query is '1'"),
                              (TEXT.replace("0.25", "0"), ":26: seconds is 0"),
                              (TEXT.replace("seconds", "took"), "no column seconds")]:
            with self.subTest(message), self.assertRaisesRegex(BenchError, re.escape(message)):
                series_of(Sheet.parse("saved", text))

    def test_every_stored_file_opens_with_its_own_figures(self) -> None:
        files = sorted(STORED.glob("*/tpch.csv"))
        self.assertTrue(files)
        for file in files:
            read = [seconds for series in series_of(Sheet.read(file))
                    for runs in series.runs.values() for run in runs for seconds in run.values()]
            rows = rows_of(file.read_text())
            self.assertCountEqual(read, [float(row["seconds"]) for row in rows])
            done = self.succeed(BENCH_RUN, "plot", file, "--plots", self.scratch)
            self.assertIn("not official TPC-H results", done.stdout)
            self.assertTrue((self.scratch / "tpch-changes.png").read_bytes().startswith(b"\x89PNG"))

    def test_bad_arguments(self) -> None:
        for arguments, message in [("--scale 0", "not a number from 0.01"),
                                   ("--scale nan", "not a number from 0.01"),
                                   ("--engine mysql", "not one of postgresql:duckdb"),
                                   ("--duckdb-python absent", "there is no file absent")]:
            with self.subTest(arguments):
                self.refuse(message, BENCH_RUN, "tpch", *arguments.split())


if __name__ == "__main__":
    unittest.main()
