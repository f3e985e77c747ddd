"""Each program of strays.cpp prints what its profile should say."""

import os
import signal
import unittest

from profiles import Profile, finish, profile, start


class Strays(unittest.TestCase):
    def check(self, found: Profile, status: int = 0) -> None:
        self.assertEqual(found.status, status, found.report)
        truth, line = map(int, found.output.split())
        node = next(each for each in found.data["nodes"] if each["logical"] == 1)
        self.assertAlmostEqual(node["stray_bytes"], truth, delta=truth / 20, msg=found.report)
        self.assertNotIn("No scan saw", found.report)
        top = found.data["strays"][0]
        self.assertTrue(any(frame.endswith(f"strays.cpp:{line}") for frame in top["stack"]), top)
        self.assertIn(f"strays.cpp:{line}\n", found.report)
        folded = sum(int(stack.rsplit(" ", 1)[1]) for stack in found.folded.splitlines())
        self.assertAlmostEqual(folded, truth, delta=truth / 20)

    def test_known_strays(self) -> None:
        for name in ["behind_void_pointer", "moved_in_late", "one_in_a_hundred", "in_a_mapping",
                     "of_a_local", "tiny", "never_freed", "with_unreadable_block", "in_an_arena",
                     "of_a_scope", "by_exec", "by_quick_exit", "behind_a_small_handle"]:
            with self.subTest(name):
                self.check(profile(["./strays", name]))

    def test_each_shard_in_turn(self) -> None:
        nodes = profile(["./strays", "after_other_shards"]).data["nodes"]
        self.assertEqual([each["stray_bytes"] >> 20 for each in nodes], [16] * 5)

    def test_cures(self) -> None:
        for name, cure in [("in_c_library", "by a library"), ("moved_in", "REHOME"),
                           ("from_another_node", "made for node 2")]:
            with self.subTest(name):
                found = profile(["./strays", name])
                self.check(found)
                self.assertIn(cure, found.data["strays"][0]["cure"])

    def test_stripped_library_is_named(self) -> None:
        stack = profile(["./strays", "in_c_library"]).data["strays"][0]["stack"]
        self.assertIn("libstripped.so+0x", stack[0])

    def test_fully_placed(self) -> None:
        found = profile(["./strays", "fully_placed"])
        self.assertEqual([each["logical"] for each in found.data["nodes"]], [1, 2, 3])
        for node in found.data["nodes"]:
            self.assertLess(node["stray_bytes"], node["placed_bytes"] / 100, found.report)

    def test_forks(self) -> None:
        for name in ["in_child", "inherited_by_children", "in_daemon", "inherited_by_daemon"]:
            with self.subTest(name):
                self.check(profile(["./strays", name]))

    def test_server_is_stopped(self) -> None:
        for name, send, number, status in [
                ("server", os.kill, signal.SIGTERM, -signal.SIGTERM),
                ("server", os.killpg, signal.SIGHUP, -signal.SIGHUP),
                ("server_that_raises_again", os.kill, signal.SIGTERM, -signal.SIGTERM),
                ("server_that_counts", os.kill, signal.SIGTERM, 1),
                ("server_that_counts", os.killpg, signal.SIGTERM, 1)]:
            with self.subTest(name, send=send):
                running = start(["./strays", name])
                assert running.stdout is not None
                ready = running.stdout.readline()
                send(running.pid, number)
                self.check(finish(running, ready), status)

    def test_abort(self) -> None:
        self.check(profile(["sh", "-c", "ulimit -c 0; exec ./strays by_abort"]), -signal.SIGABRT)

    def test_missed_peak_is_told(self) -> None:
        found = profile(["./strays", "killed"])
        self.assertEqual(found.status, -signal.SIGKILL)
        self.assertIn("No scan saw node 1 near its peak of 256.0 MiB", found.report)
        self.assertNotIn("100.0%", found.report)

    def test_status_is_the_programs(self) -> None:
        self.check(profile(["./strays", "tiny", "7"]), 7)

    def test_through_other_programs(self) -> None:
        self.check(profile(["sh", "-c", "./strays tiny"]))
        self.check(profile(["env", "LD_PRELOAD=libjemalloc.so.2", "./strays", "moved_in"]))

    def test_policy_off(self) -> None:
        found = profile(["numatype", "run", "--policy", "off", "--", "./strays", "tiny"])
        self.assertEqual((found.status, found.data["nodes"]), (0, []))
        self.assertIn("NUMATYPE_POLICY is off", found.report)


unittest.main()
