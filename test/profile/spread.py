"""The profile of each case of spread.cpp, on four modelled nodes."""

import unittest

from profiles import profile


class Spread(unittest.TestCase):
    def test_advice_cures(self) -> None:
        for plain, advice, cured in [("table", "replicate", "replicated"),
                                     ("array", "stripe", "striped")]:
            before = profile(["./spread", plain], "--nodes", "4")
            self.assertEqual(before.data["sites"][0]["advice"], advice, before.report)
            self.assertIn(cured, before.report)
            self.assertNotIn("void at", before.report)
            self.assertGreater(before.data["traffic"]["remote_share"], 0.5, before.report)

            after = profile(["./spread", cured], "--nodes", "4")
            self.assertEqual(after.status, 0, after.report)
            self.assertLess(after.data["traffic"]["remote_share"], 0.15, after.report)
            self.assertEqual(after.data["sites"][0]["advice"], "none", after.report)

    def test_parts_of_a_placed_object_are_no_strays(self) -> None:
        found = profile(["./spread", "members"], "--nodes", "4")
        self.assertEqual([node["logical"] for node in found.data["nodes"]], [0, 1, 2, 3])
        for node in found.data["nodes"]:
            self.assertGreater(node["placed_bytes"], 3 << 20, found.report)
            self.assertEqual(node["stray_bytes"], 0, found.report)

    def test_what_an_element_keeps_elsewhere_is_a_stray(self) -> None:
        found = profile(["./spread", "stray"], "--nodes", "4")
        top = found.data["strays"][0]
        self.assertEqual(top["logical"], 3, found.report)
        self.assertGreaterEqual(top["bytes"], 1 << 20, found.report)


unittest.main()
