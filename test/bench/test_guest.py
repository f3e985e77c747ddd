"""bench/run --guest, which draws the README's plot."""

import json
import subprocess
import sys
import unittest

from programs import AS_BUILT, BENCH_RUN, CHECKOUT, ProgramTest, rows_of

SKIPPED = 77


class Guest(ProgramTest):
    def test_numa_data_stays_at_home_and_regular_data_decays(self) -> None:
        done = self.succeed(BENCH_RUN, "--guest", "-D3", "-i0.02", "-n8", "-k1024", *AS_BUILT,
                            f"--results={self.scratch}")
        folder = self.scratch / "guest/AN_on"
        rows = rows_of((folder / "bst-4nodes-locality.csv").read_text())
        self.assert_stored_format(folder / "bst-4nodes-locality.csv", "bst-4nodes-locality.csv")
        self.assertEqual({row["th_config"] for row in rows}, {"numa"})
        self.assertEqual({row["WorstHome"] for row in rows if row["DS_config"] == "numa"}, {"100"})
        regular = [float(row["TotalHome"]) for row in rows if row["DS_config"] == "regular"]
        self.assertLess(regular[-1], 50)
        self.assertGreater(regular[0], regular[-1] + 20)

        # Nothing of the guest's speed is recorded, printed or drawn.
        self.assertEqual({row[column] for row in rows for column in ("Op0", "TotalOps")}, {""})
        self.assertNotIn("a second", done.stdout)
        self.assertEqual([plot.name for plot in folder.glob("plots-*/*")],
                         ["bst-4nodes-locality.png"])

        machine = json.loads((folder / f"{rows[0]['machine']}.json").read_text())
        self.assertEqual([node["cpus"] for node in machine["nodes"]], ["0", "1", "2", "3"])


if __name__ == "__main__":
    if subprocess.run([CHECKOUT / "test/guest/numa-guest", "true"]).returncode == SKIPPED:
        sys.exit(SKIPPED)
    unittest.main()
