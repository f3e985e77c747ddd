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
        top = found.data["strays"][0]
        self.assertTrue(any(frame.endswith(f"strays.cpp:{line}") for frame in top["stack"]), top)
        self.assertIn(f"strays.cpp:{line}\n", found.report)
        folded = sum(int(stack.rsplit(" ", 1)[1]) for stack in found.folded.splitlines())
        self.assertAlmostEqual(folded, truth, delta=truth / 20)

    def test_known_strays(self) -> None:
        for name in ["behind_void_pointer", "moved_in_late", "one_in_a_hundred", "in_a_mapping",
                     "of_a_local", "tiny", "never_freed", "with_unreadable_block"]:
            with self.subTest(name):
                self.check(profile(["./strays", name]))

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
        for name in ["in_child", "inherited_by_children", "in_daemon"]:
            with self.subTest(name):
                self.check(profile(["./strays", name]))

    def test_server_is_stopped(self) -> None:
        for send, number in [(os.kill, signal.SIGTERM), (os.killpg, signal.SIGHUP)]:
            with self.subTest(number.name):
                running = start(["./strays", "server"])
                assert running.stdout is not None
                ready = running.stdout.readline()
                send(running.pid, number)
                self.check(finish(running, ready), -number)

    def test_status_is_the_programs(self) -> None:
        self.check(profile(["./strays", "tiny", "7"]), 7)

    def test_through_other_programs(self) -> None:
        self.check(profile(["sh", "-c", "./strays tiny"]))
        self.check(profile(["env", "LD_PRELOAD=libjemalloc.so.2", "./strays", "moved_in"]))

    def test_policy_off(self) -> None:
        found = profile(["numatype", "run", "--policy", "off", "--", "./strays", "tiny"])
        self.assertEqual((found.status, found.data["nodes"]), (0, []))


unittest.main()
