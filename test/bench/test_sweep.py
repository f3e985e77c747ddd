"""bench/run: what it runs, and how it keeps the results."""

import contextlib
import io
import json
import re
import signal
import subprocess
import unittest
from pathlib import Path
from unittest import mock

from programs import AS_BUILT, BENCH_RUN, CHECKOUT, ProgramTest, rows_of
from runner.machine import parse_probe
from runner.main import main
from runner.results import columns, store
from runner.sweep import counters

BRIEF_BST = "bst --th_config numa --DS_config numa -k 64 -D 0.01 --repeat 1"


class Sweep(ProgramTest):
    def command(self, line: str) -> list[str]:
        return [BENCH_RUN, *line.split(), *AS_BUILT, f"--results={self.scratch}"]

    def only(self, pattern: str) -> Path:
        (path,) = self.scratch.glob(pattern)
        return path

    def test_the_default_sweep_made_brief(self) -> None:
        done = self.succeed(*self.command("--repeat 1 -D 0.002 -k 500 --nodes 2 --no-locality"))
        self.assertRegex(done.stdout, r"regular data, unpinned threads +1 +[\d.]+ +1\.00x")
        self.assertIn(f"Plots:   {self.only('AN_*/plots-*')}", done.stdout)
        self.assertIn("[55/55]", done.stderr)
        for name in "bst", "ycsb", "histogram", "array", "aggregate", "join", "lookup", "triad":
            for kind in "bars", "throughput":
                plot = self.only(f"AN_*/plots-*/{name}-*-{kind}.png")
                self.assertTrue(plot.read_bytes().startswith(b"\x89PNG"))
            self.assert_stored_format(self.only(f"AN_*/{name}-*.csv"), f"{name}-2nodes*.csv")
            # A setting that the plots did not know of would merge runs that differ in it.
            header = list(rows_of(self.only(f"AN_*/{name}-*.csv").read_text())[0])
            self.assertLessEqual(set(header[:header.index("Op0")]),
                                 {"date", "time", *columns.WORKLOAD.required, *columns.SETTINGS})

    def test_the_commands_for_a_real_server_made_brief(self) -> None:
        manual = (CHECKOUT / "docs/benchmarks.md").read_text().replace("\\\n", "")
        lines = re.findall(r"^bench/run (.* -t 80 .*)", manual, re.MULTILINE)
        self.assertGreaterEqual(len(lines), 6)
        for line in lines:
            small = re.sub(r"(-[Du]) \d+", r"\1 0.002", re.sub(r" \d{2,}\b", " 32", line))
            with self.subTest(line):
                self.succeed(*self.command(f"{small} -t 2 --repeat 1"))

    def test_locality_is_recorded_by_default_only_on_several_nodes(self) -> None:
        for nodes, flags, expected in [(1, "", False), (2, "", True), (1, "--locality", True),
                                       (2, "--no-locality", False)]:
            machine = parse_probe("".join(f"/sys/devices/system/node/node{node}/distance:10\n"
                                          for node in range(nodes)))
            with (self.subTest(nodes=nodes, flags=flags),
                  mock.patch("runner.sweep.command.this_machine", return_value=machine),
                  contextlib.redirect_stdout(io.StringIO()) as output):
                main(["bst", "--repeat=1", "--dry-run", *flags.split()])
                self.assertEqual("--locality" in output.getvalue(), expected)

    def test_a_dry_run_shows_the_interleaved_order(self) -> None:
        done = self.succeed(*self.command(
            "bst --th_config=numa --DS_config numa:regular -t4 --repeat 2 --no-locality --dry-run"))
        self.assertEqual([line.split("/")[-1] for line in done.stdout.splitlines()],
                         [f"bst --th_config numa --DS_config {config} -t 4"
                          for config in ("numa", "regular", "regular", "numa")])
        self.assertEqual(list(self.scratch.iterdir()), [])

    def test_earlier_results_survive_an_interrupted_sweep(self) -> None:
        self.succeed(*self.command(BRIEF_BST))
        file = self.only("AN_*/*.csv")
        before = file.read_text()
        with subprocess.Popen(self.command(f"{BRIEF_BST} -D 0.01:600"), text=True,
                              stderr=subprocess.PIPE) as sweep:
            assert sweep.stderr
            next(line for line in sweep.stderr if line.startswith("[2/2]"))
            sweep.send_signal(signal.SIGINT)
            self.assertEqual(sweep.stderr.read().strip(), "bench/run: interrupted")
        self.assertTrue(file.read_text().startswith(before))
        self.assertEqual(len({row["run"] for row in rows_of(file.read_text())}), 2)

    def test_other_columns_go_to_other_files_and_the_machine_is_recorded(self) -> None:
        self.succeed(*self.command(f"{BRIEF_BST} --nodes 2:3 --huge-pages off --seed 5"))
        setting = Path("/proc/sys/kernel/numa_balancing")
        autonuma = setting.read_text().strip() if setting.exists() else "absent"
        folder = "AN_on" if autonuma in ("1", "3") else "AN_off"
        for nodes in 2, 3:
            (row,) = rows_of(self.only(f"{folder}/bst-{nodes}nodes*.csv").read_text())
            self.assertEqual((row["run_options"], row["seed"]), ("huge-pages off", "5"))
            machine = json.loads(self.only(f"{folder}/{row['machine']}.json").read_text())
            self.assertEqual(machine["autonuma"], autonuma)

    def test_perf_adds_a_counter_or_says_why_not(self) -> None:
        done = self.succeed(*self.command(f"{BRIEF_BST} --perf"))
        (row,) = rows_of(self.only("AN_*/*.csv").read_text())
        if "perf_page-faults" in row:
            self.assertGreater(int(row["perf_page-faults"]), 0)
        else:
            self.assertRegex(done.stderr, "perf is missing|offers no .*page-faults")

    def test_bad_arguments(self) -> None:
        for line, message in [("bst -t 0", "'0' is not a whole number from 1"),
                              ("ycsb --l=80-30", "add up to 110, not 100"),
                              ("histogram --file missing.txt", "there is no file 'missing.txt'"),
                              ("tree", "'tree' is not one of bst:ycsb"),
                              ("bst --DS_confg numa", "--DS_confg"),
                              ("bst -t", "-t needs a value"),
                              ("bst -t 2:", "has an empty value"),
                              ("--repeat 0", "at least 1"),
                              ("--guest --perf", "drop --guest"),
                              ("--guest --no-locality", "records nothing else")]:
            with self.subTest(line):
                self.refuse(message, *self.command(line))
        self.assertEqual(list(self.scratch.glob("**/*.csv")), [])


class Store(ProgramTest):
    ROW = {"DS_name": "bst", "Op0": "5"}

    def test_a_file_in_another_dialect_is_left_alone(self) -> None:
        (self.scratch / "bst-1nodes.csv").write_text("DS_name;Op0\nbst;1\n")
        self.assertEqual(store.append(self.scratch, [self.ROW]).name, "bst-1nodes-2.csv")
        self.assertEqual((self.scratch / "bst-1nodes.csv").read_text(), "DS_name;Op0\nbst;1\n")

    def test_a_last_line_without_its_end(self) -> None:
        (self.scratch / "bst-1nodes.csv").write_text("DS_name,Op0\nbst,1")
        self.assertEqual(store.append(self.scratch, [self.ROW]).read_text(),
                         "DS_name,Op0\nbst,1\nbst,5\n")

    def test_a_failed_write_changes_nothing(self) -> None:
        file = store.append(self.scratch, [self.ROW])
        with mock.patch("os.fsync", side_effect=OSError), self.assertRaises(OSError):
            store.append(self.scratch, [self.ROW])
        self.assertEqual(file.read_text(), "DS_name,Op0\nbst,5\n")


class OtherMachines(ProgramTest):
    def test_sparse_nodes_and_memory_tiering(self) -> None:
        machine = parse_probe("/proc/sys/kernel/numa_balancing:2\n"
                              "/sys/kernel/mm/transparent_hugepage/enabled:always [madvise] never\n"
                              "/sys/devices/system/node/node0/cpulist:0-3\n"
                              "/sys/devices/system/node/node0/distance:10 21\n"
                              "/sys/devices/system/node/node10/distance:21 10\n"
                              "/sys/devices/system/node/node10/meminfo:Node 10 MemTotal: 2048 kB\n")
        self.assertEqual([(node.id, node.cpus, node.memory_mib) for node in machine.nodes],
                         [(0, "0-3", 0), (10, "", 2)])
        self.assertEqual((machine.autonuma_on, machine.huge_pages), (False, "madvise"))

    def test_counters_of_two_kinds_of_core(self) -> None:
        report = self.scratch / "report"
        report.write_text("# started\n\n5;;cpu_core/cycles/;1;100\n7;;cpu_atom/cycles/;1;100\n"
                          "3;;page-faults:u;1;100\n<not counted>;;node-loads;0;0\n")
        self.assertEqual(counters.columns(["cycles", "page-faults", "node-loads"], report),
                         {"perf_cycles": "12", "perf_page-faults": "3", "perf_node-loads": ""})


if __name__ == "__main__":
    unittest.main()
