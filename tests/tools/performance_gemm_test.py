"""Runs scripts/performance.py on made-up results of the GEMM profiler."""

import csv
import shutil
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
Row = dict[str, str]


class GemmPage(unittest.TestCase):
    def setUp(self) -> None:
        """The cases are the recorded ones, with the peer at 90 µs and Smalti at 100."""
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.page = Path(shutil.copy(ROOT / "docs/gemm_performance.md", self.folder))
        times = {"ours_us": "100", "peer": "P", "peer_us": "90", "tiling": "t", "splits": "1", "repacks": ""}
        recorded = (ROOT / "bench/results/h100/gemm.csv").read_text(encoding="utf-8").splitlines()
        self.rows = [row | times for row in csv.DictReader(recorded)]

    def change(self, is_chosen: Callable[[Row], bool], **fields: str) -> None:
        self.rows = [row | fields if is_chosen(row) else row for row in self.rows]

    def script(self, *options: str) -> subprocess.CompletedProcess[str]:
        with (self.folder / "gemm.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(self.rows[0]))
            writer.writeheader()
            writer.writerows(self.rows)
        places = ["--results", str(self.folder), "--page", str(self.folder / "performance.md")]
        command = [sys.executable, "-B", str(ROOT / "scripts/performance.py"), *places, *options]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    def drawn(self) -> str:
        result = self.script()
        self.assertEqual(result.returncode, 0, result.stderr)
        return self.page.read_text(encoding="utf-8")

    def test_each_case_is_held_to_its_own_target(self) -> None:
        self.change(lambda row: row["m"] == "4095", splits="2", repacks="AB")
        page = self.drawn()
        self.assertIn("| bf16 | nn | 4096³ | t | 100 | 1,374 | P | 1,527 | **90.0** ✗ | 97 |", page)
        self.assertIn("| c32 | nn | 4096³ | t | 100 | 5,498 | P | 6,108 | 90.0 ✓ | 85 |", page)
        self.assertIn("| 4095³ | t, 2 splits, repacks A and B |", page)
        self.assertIn("in percent: 90.0 ✓", page)
        self.assertNotIn("not measured ✗", page)

    def test_the_mean_is_geometric(self) -> None:
        self.change(lambda row: row["m"] == "512", ours_us=str(100 * 2**20))
        self.assertIn("in percent: **45.0** ✗", self.drawn())

    def test_a_missing_case_or_peer_is_no_pass(self) -> None:
        self.change(lambda row: row["type"] == "s4", peer="", peer_us="")
        self.rows = [row for row in self.rows if row["m"] != "512"]
        page = self.drawn()
        self.assertIn("| s4 | tn | 4096³ | t | 100 | 1,374 | - | - | not measured ✗ | 100 |", page)
        self.assertIn("in percent: not measured ✗", page)

    def test_check_finds_a_stale_page_and_leaves_it(self) -> None:
        before = self.drawn()
        self.assertEqual(self.script("--check").returncode, 0)
        self.change(lambda row: row["type"] == "f64", ours_us="50")
        self.assertEqual(self.script("--check").returncode, 1)
        self.assertEqual(self.page.read_text(encoding="utf-8"), before)

    def test_a_bad_row_is_named_and_the_page_is_kept(self) -> None:
        before, good = self.page.read_bytes(), self.rows
        for column, value in [("ours_us", "0"), ("pinned", "yes"), ("beta", "1"), ("layout", "x"), ("format", "99")]:
            self.rows = [good[0] | {column: value}, *good[1:]]
            result = self.script()
            self.assertEqual(result.returncode, 2)
            self.assertIn(f"gemm.csv:2: {column} is '{value}'", result.stderr)
        self.assertEqual(self.page.read_bytes(), before)


if __name__ == "__main__":
    unittest.main()
