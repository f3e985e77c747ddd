"""Each workload, run briefly on its own. A status of 0 means that it has checked its answer."""

import itertools
import json
import unittest

from programs import AS_BUILT, BENCH_RUN, BUILD, ProgramTest, rows_of
from runner.results.runs import runs_of
from runner.results.sheet import Sheet

PROGRAMS = BUILD / "bench"
SMALL = {
    "bst": ["-n 8 -k 256"],
    "ycsb": [f"-a 4 -b 64 -k 1000 --w={mix}" for mix in [*"ABCDEF", "A-50-50-50,D-100-0-50"]],
    "histogram": ["--words 5000"],
    "array": [f"-k 1000 --l=80-20 --locking={locking}" for locking in ("locked", "lock-free")],
    "aggregate": [f"--records 5000 -k 2000 --function={function} --distribution={distribution}"
                  for function in ("median", "count")
                  for distribution in ("sequential", "moving-cluster", "zipfian")],
    "join": [f"-k 500 --method={method}" for method in ("hash", "index")],
    "lookup": ["-k 500 --update-every 2000"],
    "triad": [f"-k 20001 --filled-by={threads}" for threads in ("one", "all")],
}


class Workloads(ProgramTest):
    def rows(self, line: str) -> list[dict[str, str]]:
        name, *arguments = line.split()
        return rows_of(self.succeed(PROGRAMS / name, *arguments).stdout)

    def test_every_workload_is_right_in_every_configuration(self) -> None:
        configs = itertools.product(["numa", "regular", "reverse"],
                                    ["numa", "regular", "interleaved"])
        for (threads, data), name in itertools.product(configs, SMALL):
            for flags in SMALL[name]:
                line = f"{name} {flags} --th_config={threads} --DS_config={data}"
                with self.subTest(line):
                    last = self.rows(f"{line} --nodes 4 -t 6 --seed 7 -D 0.01 -i 0.005")[-1]
                    self.assertEqual((last["DS_name"], last["DS_config"]), (name, data))
                    self.assertGreater(int(last["TotalOps"]), 0)

    def test_the_smallest_sizes(self) -> None:
        sizes = {"bst": "-n 1", "ycsb": "-a 1 -b 1 --w=E", "histogram": "--words 1",
                 "array": "-n 1", "aggregate": "--records 1", "join": "", "lookup": "",
                 "triad": ""}
        for (name, flags), keys in itertools.product(sizes.items(), [1, 2]):
            with self.subTest(name, keys=keys):
                rows = self.rows(f"{name} {flags} -k {keys} --nodes 1 -t 3 -D 0.005")
                self.assertGreater(int(rows[-1]["TotalOps"]), 0)

    def test_the_rows_of_bst(self) -> None:
        rows = self.rows("bst --DS_name=bst -n 6 -t 2 -D 0.3 -k 100 -i 0.1 --nodes 3")
        self.assertEqual(",".join(rows[0]), "date,time,DS_name,num_DS,num_threads,th_config,"
                         "DS_config,elapsed,keyspace,interval,Op0,Op1,Op2,TotalOps")
        self.assertEqual([rows[0][name] for name in ("num_DS", "keyspace", "interval")],
                         ["6", "100", "0.1"])
        totals = [int(row["TotalOps"]) for row in rows]
        self.assertEqual(totals, sorted(set(totals)))
        self.assertEqual(totals, [int(row["Op0"]) + int(row["Op1"]) for row in rows])
        self.assertEqual(rows[-1]["Op2"], "0")
        self.assertGreaterEqual(float(rows[-1]["elapsed"]), 0.3)

    def test_the_flags_of_ycsb(self) -> None:
        row = self.rows("ycsb -t 2 -b 16 -a 4 -k 100 -u 0.01 -i 1 --nodes 2 --w=D --l=70-30")[0]
        self.assertEqual([row[name] for name in ("num_DS", "buckets", "mix")],
                         ["4", "16", "D-70-30-100"])

    def test_an_interval_longer_than_the_run_gives_one_row(self) -> None:
        (row,) = self.rows("bst -k 100 -D 0.02 -i 3600")
        self.assertGreaterEqual(float(row["elapsed"]), 0.02)

    def test_bad_arguments(self) -> None:
        for line, message in [
                *((f"{name} -t 0", "'0' is not a whole number from 1") for name in SMALL),
                ("bst -t -1", "'-1' is not a whole number from 1"),
                ("bst -k 1e6", "'1e6' is not a whole number"),
                ("bst -D nan", "'nan' is not a number"),
                ("bst -i 0", "'0' is not a number from 0.001"),
                ("bst --nodes 33", "from 1 to 32"),
                ("bst -n 3 --nodes 4", "too few to give each of 4 nodes one"),
                ("bst --DS_config=nuna", "nuna not in {numa,regular,interleaved}"),
                ("ycsb --w=G", "not one of the mixes A to F"),
                ("ycsb --w=D --l=80-30", "add up to 110, not 100"),
                ("ycsb --w=A-50-40-100", "add up to 90, not 100"),
                ("ycsb --w=A-50-50-50,D-100-0-40", "add up to 90, not 100"),
                ("ycsb --w=A-50-50", "is not MIX-LOCAL-REMOTE-THREADS"),
                ("ycsb --w=A-50-50-100 --l=80-20", "drop --l"),
                ("ycsb --w=A-50-50-50,D-100-0-50 -t 1", "would get none of the 1 threads"),
                ("array --l=80", "is not LOCAL-REMOTE"),
                ("histogram -f missing.txt", "cannot read 'missing.txt': No such file"),
                ("bst --outfile /", "--outfile: cannot write '/'"),
                ("histogram -f /", "Is a directory"),
                ("histogram -f /dev/null", "has no words")]:
            with self.subTest(line):
                name, *arguments = line.split()
                self.refuse(message, PROGRAMS / name, *arguments)

    def test_word_counts_do_not_depend_on_how_a_file_was_saved(self) -> None:
        text = "The café, the CAFÉ\u00a0and “the” tea…\n\033[1;31mtea\033[0m"
        file = self.scratch / "text"
        for encoding, newline in itertools.product(["utf-8", "utf-8-sig"], ["\n", "\r\n"]):
            with self.subTest(encoding, newline=newline):
                file.write_text(text, encoding=encoding, newline=newline)
                done = self.succeed(PROGRAMS / "histogram", "-f", file, "--top=9", "-t5", "-D0.001")
                self.assertEqual(done.stderr, "3 the\n2 café\n2 tea\n1 and\n")

    def test_a_file_that_is_not_utf8_is_refused_with_its_line(self) -> None:
        file, text = self.scratch / "text", "tea\ncafé…"
        for content, line in [(text.encode("utf-16"), 1), (text.encode("utf-16-le"), 1),
                              (text.encode("cp1252"), 2), (text.encode()[:-1], 2)]:
            with self.subTest(content):
                file.write_bytes(content)
                self.refuse(f"is not UTF-8 text, at line {line}; save it as UTF-8",
                            PROGRAMS / "histogram", "-f", file)

    def test_an_oversize_file_is_refused_unread(self) -> None:
        huge = self.scratch / "huge.txt"
        with huge.open("wb") as file:
            file.truncate(1 << 40)
        self.refuse("huge.txt' is larger than the limit of 1 GiB",
                    PROGRAMS / "histogram", "-f", huge)

    def test_the_name_of_a_file_stays_text(self) -> None:
        for name, cell in [("=1+1", "'=1+1"), ("+a", "'+a"), ("-a", "'-a"), ("@a,b", "'@a,b"),
                           (" =a", "' =a"), ("a;=1", "a;'=1"), ("\t=a\nb", "?=a?b"),
                           ("caf\udce9", "caf?"), ("café-1=2", "café-1=2")]:
            with self.subTest(cell):
                (self.scratch / name).write_text("one two")
                done = self.succeed(PROGRAMS / "histogram", "-f", self.scratch / name, "-D0.001")
                self.assertEqual(rows_of(done.stdout)[0]["text"], cell)
                (run,) = runs_of(Sheet.parse("output", done.stdout))
                self.assertEqual(run.settings["text"], cell.lstrip("'"))

    def test_the_flags_of_numatyping(self) -> None:
        for line, wanted in [
                ("bst --num_DS=6 --num_threads=3 --keyspace=50 -D 0.01",
                 {"num_DS": "6", "num_threads": "3", "keyspace": "50"}),
                ("array --th_config=reverse --num_arrays=4 -s 70 -u 0.01",
                 {"th_config": "reverse", "num_DS": "4", "keyspace": "70"}),
                ("ycsb --workload=B-70-30-100 -k 100 -b 8 -u 0.01", {"mix": "B-70-30-100"}),
                ("ycsb -w C-70-30-100 -k 100 -b 8 -u 0.01", {"mix": "C-70-30-100"})]:
            with self.subTest(line):
                row = self.rows(f"{line} --nodes 2")[0]
                self.assertEqual({name: row[name] for name in wanted}, wanted)

    def test_outfile_keeps_what_the_file_had(self) -> None:
        file = self.scratch / "out.csv"
        flags = "-k 100 -D 0.01 --nodes 2".split()
        for threads in "numa", "reverse":
            done = self.succeed(PROGRAMS / "bst", *flags, "--th_config", threads, "--outfile", file)
            self.assertEqual(done.stdout, "")
            file.write_text(file.read_text().rstrip())
        self.succeed(BENCH_RUN, "bst", *flags, *AS_BUILT, "--th_config=regular", "--repeat=2",
                     "--DS_config=numa", "--results", self.scratch, "--outfile", file)
        self.assertEqual([run.config.threads for run in runs_of(Sheet.read(file))],
                         ["numa", "reverse", "regular", "regular"])
        self.assertIn("reversed threads", self.succeed(BENCH_RUN, "plot", file).stdout)

    def test_analytics_under_numatype_run(self) -> None:
        numatype = json.loads((PROGRAMS / "build.json").read_text())["command"]
        for options, name, data in itertools.product(
                ["--affinity sparse --memory interleave --allocator mimalloc", "--per-node",
                 "--affinity dense --memory local --huge-pages off --autonuma off"],
                ["aggregate", "join"], ["numa", "interleaved", "regular"]):
            with self.subTest(options, name=name, data=data):
                done = self.succeed(numatype, "run", *options.split(), "--", PROGRAMS / name,
                                    *SMALL[name][0].split(), f"--DS_config={data}", "-D0.005")
                self.assertIn(f",{name},", done.stdout)


if __name__ == "__main__":
    unittest.main()
