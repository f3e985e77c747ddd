"""bench/run plot. The figures in round_figures.csv are made up."""

import re
import unittest
from pathlib import Path
from unittest import mock

from programs import BENCH_RUN, ProgramTest, rows_of
from runner.errors import BenchError
from runner.results import store
from runner.results.numbers import parse_number
from runner.results.report import summary
from runner.results.runs import Run, runs_of
from runner.results.sheet import Sheet

SAMPLE = Path(__file__).with_name("round_figures.csv")
TEXT = SAMPLE.read_text()
HEADER, *LINES = TEXT.splitlines(keepends=True)
SUMMARY = [["numa data, pinned threads", "2", "4.00 (3.00 to 5.00)", "2.00x", "100%"],
           ["regular data, pinned threads", "1", "2.00", "1.00x", "60.5%"]]


def grouped(text: str, template: str, mark: str) -> str:
    return re.sub(r"(?<=[,;])(\d{7,}|4096)(?=[,;])",
                  lambda match: template.format(f"{int(match[0]):,}".replace(",", mark)), text)


class Plot(ProgramTest):
    def runs(self, content: str | bytes) -> list[Run]:
        file = self.scratch / "saved.csv"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return runs_of(Sheet.read(file))

    def test_the_command(self) -> None:
        done = self.succeed(BENCH_RUN, "plot", SAMPLE, "--plots", self.scratch)
        self.assertIn("4.00 (3.00 to 5.00)", done.stdout)
        self.assertEqual(sorted(path.name for path in self.scratch.iterdir()),
                         [f"{SAMPLE.stem}-{kind}.png"
                          for kind in ("bars", "locality", "throughput")])
        self.refuse("missing.csv: No such file", BENCH_RUN, "plot", "missing.csv", status=1)

    def test_files_of_one_name_do_not_share_plots(self) -> None:
        files = [self.scratch / folder / "bst.csv" for folder in ("AN_on", "AN_off")]
        for file in files:
            file.parent.mkdir()
            file.write_text(TEXT)
        plots = self.scratch / "plots"
        self.succeed(BENCH_RUN, "plot", *files, "--plots", plots)
        self.assertEqual(sorted(str(path.relative_to(plots)) for path in plots.rglob("*-bars.png")),
                         ["AN_off/bst-bars.png", "AN_on/bst-bars.png"])

    def test_throughput_is_that_of_each_interval(self) -> None:
        self.assertEqual(self.runs(TEXT)[0].throughput_over_time(), [(1.25, 2e6), (2.5, 4e6)])

    def test_files_saved_again(self) -> None:
        continental = TEXT.replace(",", ";").replace(".", ",")
        saved: dict[str, str | bytes] = {
            "untouched": TEXT,
            "Windows": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
            "tabs": TEXT.replace(",", "\t"),
            "decimal commas": "sep=;\n" + grouped(continental, "{}", "."),
            "thousands": grouped(TEXT, '"{}"', ","),
            "French": grouped(continental, "{}", "\u00a0"),
            "scientific": TEXT.replace("12500000", "1.25E+07"),
            "title and total": f"My results,,\n,,\n{TEXT}\nTotal,,,5\n",
            "empty columns": TEXT.replace("\n", ",,\n"),
            "other headings": HEADER.upper().replace("_", " ") + "".join(LINES),
            "capitals": TEXT.replace("bst", "Bst", 1).replace("regular", "Regular"),
            "sorted": HEADER + "".join(reversed(LINES)),
            "concatenated": "".join([HEADER, *LINES[:2], HEADER, *LINES[2:]]),
            "a workload's own output": re.sub(r"(,[^,\n]*){4}\n", "\n", TEXT),
        }
        for name, content in saved.items():
            with self.subTest(name):
                self.assertEqual(summary(self.runs(content)).rows, SUMMARY)

    def test_damage_is_named(self) -> None:
        damaged: list[tuple[str | bytes, str]] = [
            ("", "the header has no column DS_name"),
            (HEADER, "no results"),
            (b"PK\x03\x04\0\0", "a workbook; save it as CSV"),
            (TEXT.encode("utf-16"), ":1: this is not UTF-8 text"),
            (TEXT.encode("utf-16-le"), ":1: this is not UTF-8 text"),
            (f"{HEADER}\u00e9{LINES[0]}".encode("cp1252"), ":2: this is not UTF-8 text"),
            (f"{HEADER}\u00e9".encode("utf-8-sig")[:-1], ":2: this is not UTF-8 text"),
            (TEXT.replace("TotalOps", "Sum"), "no column TotalOps"),
            (TEXT.replace("Op1", "elapsed"), ":1: there are two columns called elapsed"),
            (TEXT.replace("7500000", "#VALUE!"), ":3: TotalOps is '#VALUE!'"),
            (TEXT.replace("7500000", ""), ":3: TotalOps is empty"),
            (TEXT.replace("7500000", "7"), ":3: TotalOps falls"),
            (TEXT.replace("7500000", "7,500,000"), ":3: the row has 23 cells"),
            (TEXT[:-60], ":7: the row has"),
            (TEXT.replace("bst", "tree", 1), ":3: DS_name is 'bst', but the same run has 'tree'"),
            (TEXT + LINES[0], "the row is a copy"),
            (TEXT.replace("regular", "plain"), ":4: DS_config is 'plain'")]
        for content, message in damaged:
            with self.subTest(message), self.assertRaisesRegex(BenchError, re.escape(message)):
                self.runs(content)

    def test_an_oversize_file_is_refused_unread(self) -> None:
        huge = self.scratch / "huge.csv"
        with huge.open("wb") as file:
            file.truncate(1 << 40)
        for path in huge, Path("/dev/zero"):
            self.refuse(f"{path} is larger than the limit of 256 MiB", BENCH_RUN, "plot", path,
                        status=1)

    def test_results_go_to_a_new_file_before_the_limit(self) -> None:
        rows = rows_of(TEXT)
        with mock.patch.object(store, "MOST_BYTES", 2 * len(TEXT) + 1):
            names = [store.append(self.scratch, rows, "bst").name for _ in range(3)]
        self.assertEqual(names, ["bst.csv", "bst.csv", "bst-2.csv"])

    def test_an_ambiguous_number_is_not_guessed(self) -> None:
        self.assertEqual([parse_number("1,250", mark) for mark in ",."], [1.25, 1250])
        with self.assertRaisesRegex(ValueError, "decimal one or group thousands"):
            parse_number("1,250", None)


if __name__ == "__main__":
    unittest.main()
