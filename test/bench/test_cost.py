"""bench/run cost: that it measures, and refuses false results. Nothing here judges a figure."""

import shutil
import unittest

from programs import AS_BUILT, BENCH_RUN, BUILD, ProgramTest
from runner.cost import callgrind
from runner.cost.peers import PEERS, Peer
from runner.cost.throughput import Timings
from runner.cost.workloads import DEFAULT_BUILDS, Outcome, require_same_digest
from runner.errors import BenchError
from runner.samples import Spread

PROGRAMS = BUILD / "bench/cost"
VARIANTS = [*DEFAULT_BUILDS, "unplaced_cf", *PEERS]


class Cost(ProgramTest):
    def test_part_of_the_table(self) -> None:
        done = self.succeed(BENCH_RUN, "cost", "--parts=instructions:throughput:start-up:replicas",
                            "--workloads=lru", f"--variants={':'.join(VARIANTS)}", "--repeat=1",
                            f"--plot={self.scratch}/new/peers.png", "--markdown", *AS_BUILT)
        self.assertRegex(done.stdout, r"NUMA nodes?, Linux .* Clang \d+")
        verdicts = [line for line in done.stdout.splitlines() if line.endswith(("yes |", "NO |"))]
        self.assertEqual(len(verdicts), 15)
        self.assertRegex(done.stdout, r"\| lru \| [\d,]+( \| [-+][\d.]+%){5} \|")
        self.assertRegex(done.stdout, r"\| lru \| (mi|je|tc)malloc( \| [\d.]+x){3} \|")
        self.assertEqual((self.scratch / "new/peers.png").read_bytes()[1:4], b"PNG")

    def test_a_plot_needs_something_to_compare(self) -> None:
        self.refuse("--plot needs", BENCH_RUN, "cost", "--variants=placed", "--plot=unused.png",
                    *AS_BUILT, status=2)

    def test_an_allocator_that_cannot_be_preloaded_is_refused(self) -> None:
        with self.assertRaisesRegex(BenchError, "cannot preload libabsent.so"):
            Peer("libabsent.so").require_loadable(PROGRAMS / "cost_lru_plain")

    def test_the_best_peer_is_the_fastest_in_its_default_settings(self) -> None:
        standing = Timings({"plain": [12], "placed": [6], "mimalloc": [4], "tcmalloc": [8],
                            "jemalloc_huge": [1]}).standing()
        assert standing is not None
        self.assertEqual((standing.peer, standing.peer_speed.median, standing.placed_speed.median,
                          standing.lead.median), ("mimalloc", 3, 2, 4 / 6))

    def test_callgrind_sees_what_comes_from_glibc(self) -> None:
        plain, placed = (callgrind.profile(PROGRAMS / f"cost_lru_{variant}", "2")
                         for variant in ("plain", "placed"))
        self.assertGreater(plain.glibc_allocations, 1000)
        self.assertEqual(placed.glibc_allocations, 0)

    def test_a_placed_variant_that_is_not_placed_is_refused(self) -> None:
        programs = self.scratch / "bench/cost"
        programs.mkdir(parents=True)
        shutil.copy(BUILD / "bench/build.json", programs.parent)
        for variant in "plain", "placed":
            shutil.copy(PROGRAMS / "cost_lru_plain", programs / f"cost_lru_{variant}")
        self.refuse("blocks from glibc", BENCH_RUN, "cost", "--parts=instructions",
                    "--workloads=lru", "--variants=placed", "--no-build",
                    f"--build-dir={self.scratch}", status=1)

    def test_a_variant_with_other_results_is_refused(self) -> None:
        with self.assertRaisesRegex(BenchError, "the wired variant computes other results"):
            require_same_digest("lru", {"plain": Outcome(1, 5), "wired": Outcome(1, 6)})

    def test_ratios_pair_the_runs_of_each_repeat(self) -> None:
        self.assertEqual(Spread.of_ratios([2, 30, 400], [1, 10, 50]), Spread(3, 2, 8))


if __name__ == "__main__":
    unittest.main()
