"""The modelled share of remote misses, against what each program of traffic.cpp must give."""

import subprocess
import unittest

from profiles import profile

PASSES = 9


class Traffic(unittest.TestCase):
    def check(self, command: list[str], nodes: int, share: float, advice: str) -> None:
        found = profile(command, "--nodes", str(nodes))
        self.assertEqual(found.status, 0, found.report)
        traffic, top = found.data["traffic"], found.data["sites"][0]
        self.assertAlmostEqual(traffic["remote_share"], share, delta=0.03, msg=found.report)
        local = sum(traffic["matrix"][node][node] for node in range(nodes))
        self.assertAlmostEqual(1 - local, traffic["remote_share"])
        self.assertAlmostEqual(top["remote_share"], share, delta=0.05, msg=found.report)
        self.assertEqual(top["advice"], advice, found.report)
        line = f"traffic.cpp:{found.output.strip()}"
        self.assertTrue(any(frame.endswith(line) for frame in top["stack"]), top)
        self.assertIn(line, found.folded)
        self.assertIn("Modelled", found.report)

    def test_private_data(self) -> None:
        self.check(["./traffic", "private_array"], 2, PASSES / (PASSES + 1), "place")
        # Destroying a list is one more pass.
        self.check(["./traffic", "private_lists"], 2, PASSES / 2 / (PASSES + 2), "place")

    def test_placed_data(self) -> None:
        command = ["./traffic", "placed_array"]
        found = profile(command, "--nodes", "2")
        self.assertAlmostEqual(found.data["traffic"]["remote_share"], 1 / (PASSES + 1), delta=0.03)
        self.assertEqual(found.data["sites"][0]["advice"], "none", found.report)
        for policy, share in [("off", PASSES / (PASSES + 1)), ("remote", PASSES / (PASSES + 1))]:
            self.check(["env", f"NUMATYPE_POLICY={policy}", *command], 2, share, "place")

    def test_table_that_all_read(self) -> None:
        for nodes in [2, 4]:
            share = PASSES * (nodes - 1) / (PASSES * nodes + 1)
            self.check(["./traffic", "read_only_table"], nodes, share, "replicate")

    def test_table_that_all_fill_once(self) -> None:
        self.check(["./traffic", "table_filled_by_all"], 2, 2.5 / 6, "replicate")

    def test_static_array(self) -> None:
        found = profile(["./traffic", "split_static"], "--nodes", "2")
        top = found.data["sites"][0]
        self.assertEqual((top["advice"], top["bytes"]), ("stripe", 32 << 20), found.report)
        self.assertIn("static_cells", top["stack"][0])

    def test_array_that_nodes_split(self) -> None:
        for nodes in [2, 3, 8]:
            share = PASSES * (nodes - 1) / nodes / (PASSES + 1)
            self.check(["./traffic", "split_array"], nodes, share, "stripe")

    def test_array_that_all_write(self) -> None:
        self.check(["./traffic", "written_by_all"], 2, PASSES / (PASSES * 2 + 1), "none")

    def test_runs_with_no_profiler(self) -> None:
        alone = subprocess.run(["./traffic", "split_array"], capture_output=True, text=True)
        self.assertEqual((alone.returncode, alone.stderr), (0, ""))


unittest.main()
