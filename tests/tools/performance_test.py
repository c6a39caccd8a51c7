"""Runs scripts/performance.py on made-up results in a temporary directory."""

import importlib.util
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEADER = "op,type,shape,batch,ours_ns,floor_ns,peer,peer_ns,gpu,format\n"
SMALL = HEADER + 'posv,f32,16,1,2100,1,"a, b",2000,Test GPU,1\nposv,f32,16,128,22,1,"a, b",20,Test GPU,1\n'
FULL = HEADER + "".join(
    f"{case},1000,{ours},10,vendor,100,Test GPU,1\n"
    for case, ours in [("posv,f32,16", 11), ("posv,f32,18", 14), ("posv,f64,96", 50), ("gemm,f32,64x32x8", 30)]
)


def format_2(*rows: str) -> str:
    """Each row is the case, Smalti's time and the vendor's, if any. The floor is 10."""
    fields = [[*row.split(), ""][:3] for row in rows]
    return HEADER + "".join(f"{case},9,{ours},10,{peer and 'v'},{peer},Test GPU,2\n" for case, ours, peer in fields)


def format_3(*rows: str) -> str:
    """Each row is the case, Smalti's time and that of the Dx peer. The vendor's library takes 1,000."""
    lines = (f"{case},9,{ours},10,v,1000,static,Dx,{dx},3\n" for case, ours, dx in map(str.split, rows))
    return "op,type,shape,batch,ours_ns,floor_ns,peer,peer_ns,path,dx,dx_ns,format\n" + "".join(lines)


LATENCY = "op,type,shape,scope,cycles\n" + "".join(
    f"posv,f32,{case}\n" for case in ["6,thread,100", "6,warp,600", "6,block,700", "12,warp,1600", "12,block<128>,1500"]
)

needs_matplotlib = unittest.skipUnless(importlib.util.find_spec("matplotlib"), "matplotlib is not installed")


class PerformancePage(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.page = Path(shutil.copy(ROOT / "docs/performance.md", self.folder))

    def save(self, name: str, text: str) -> None:
        (self.folder / name).write_bytes(text.encode())

    def script(self, *options: str) -> subprocess.CompletedProcess[str]:
        python = [sys.executable, "-S"] if "--check" in options else [sys.executable]  # -S hides matplotlib.
        places = ["--results", str(self.folder), "--page", str(self.page)]
        command = [*python, str(ROOT / "scripts/performance.py"), *places, *options]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    def drawn(self) -> str:
        result = self.script()
        self.assertEqual(result.returncode, 0, result.stderr)
        return self.page.read_text(encoding="utf-8")

    def test_five_percent_over_the_vendor_is_a_tie(self) -> None:
        self.save("small_batches.csv", SMALL)
        page = self.drawn()
        self.assertIn("| 16 | 2.10 (1.05 ✓) | 2.82 (**1.10** ✗) |", page)
        self.assertIn("| posv f32 16, batch 128 | **1.10** ✗ | 1.05 |", page)

    def test_run_time_sizes_are_listed_and_meet_no_target(self) -> None:
        header = "op,type,shape,batch,ours_ns,floor_ns,peer,peer_ns"
        self.save("run_time_sizes.csv", f"{header}\nposv,f32,20,1000,30,2,vendor,12\n")
        page = self.drawn()
        self.assertRegex(page, r"\| posv \| f32 \| 20 \| 30(\.0)? \| 2(\.00)? \| 12(\.0)? \| 2\.50? \|")
        self.assertNotIn("The misses", page)

    def test_one_thread_does_not_count_for_the_latency_target(self) -> None:
        self.save("latency.csv", LATENCY)
        page = self.drawn()
        self.assertIn("| Cycles | 2 | 1 |", page)
        self.assertIn("| Cycles | posv f32 6 | **600** ✗ | 500 |", page)

    @needs_matplotlib
    def test_floor_targets_follow_the_size_and_plots_repeat(self) -> None:
        self.save("throughput.csv", FULL)
        page = self.drawn()
        self.assertIn("| Time over the floor | 2 | 1 |", page)
        self.assertIn("| posv f32 18, batch 1,000 | **1.40** ✗ | 1.3 |", page)
        plot = self.folder / "plots/posv.svg"
        first = plot.read_bytes()
        self.assertEqual(self.script("--check").returncode, 0)
        plot.unlink()
        self.assertIn("posv.svg is stale", self.script("--check").stderr)
        self.assertEqual(self.drawn(), page)
        self.assertEqual(plot.read_bytes(), first)

    @needs_matplotlib
    def test_a_speed_up_is_on_the_fastest_peer_and_is_judged_in_float(self) -> None:
        eigen = ["syev,f32,4 5 10", "syev,f32,6 3 18", "syev,f32,8 5 15", "syev,f32,96 50", "syev,f64,6 9 18"]
        self.save("throughput.csv", format_2(*eigen, "gesvd,f32,32 100 900", "gesvd,f32,64 1100"))
        page = self.drawn()
        self.assertIn("| f32 speed-up | 2.00 | **2.43** ✗ | 3.00 ✓ | - |", page)
        self.assertIn("| f64 speed-up | - | 2.00 | - | - |", page)
        self.assertIn("| syev | 6 to 64 | speed-up ≥ 3 | 2 | 1 | 6 |", page)
        self.assertIn("| gesvd | 64 | ÷ n = 32 ≤ 10 | 1 | 0 | 64 |", page)
        self.assertIn("GLASS", (self.folder / "plots/syev.svg").read_text(encoding="utf-8"))
        self.assertEqual(self.script("--check").returncode, 0)

    def test_each_routine_is_held_to_its_own_yardstick(self) -> None:
        solves = ["getrs,f32,8 20 50", "ldlt_solve,f32,8 32", "ldlt_solve,f32,16 40"]
        self.save("throughput.csv", format_2(*solves, "softmax,f32,8 11", "eig3,f32,3 0.06 6", "posv,c32,4 30 15"))
        page = self.drawn()
        self.assertIn("| f32 ÷ getrs | **1.60** ✗ | - |", page)
        self.assertIn("| f32 ÷ floor | 1.10 ✓ |", page)
        self.assertIn("| eig3 | f32 | **0.0600** ✗ |", page)
        self.assertIn("| getrs | f32 | - | 20.0 (2.50) | - |", page)
        self.assertIn("| posv | c32 | 30.0 (0.500) | - |", page)
        self.assertNotIn("The misses", page)

    def test_dx_speed_ups_are_geometric_means_in_two_bands(self) -> None:
        solves = ["potrs,f32,4 10 10", "potrs,f32,32 10 40", "potrs,f64,8 10 5", "potrs,f64,64 10 12"]
        text = format_3(*solves, "potrs,f32,96 10 1", "gels,f32,8x4 10 1", "gels,f32,48 10 30")
        self.save("throughput.csv", text.replace("static,Dx,30", "run-time,Dx,30"))
        page = self.drawn()
        self.assertIn("At n = 4, 8, 32, 48, 64.", page)
        self.assertIn("| potrs | 2.00 | 0.500 | 1.26 | - | 1.20 | 1.20 | 0.500 at f64 8 |", page)
        self.assertIn("| gels (run-time sizes) | - | - | - | 3.00 | - | 3.00 | 3.00 at f32 48 |", page)
        self.assertIn("| All | 2.00 | 0.500 | **1.26** ✗ | 3.00 | 1.20 | 1.90 ✓ | 0.500 at potrs f64 8 |", page)

    @needs_matplotlib
    def test_dx_leaves_the_library_targets_alone(self) -> None:
        self.save("throughput.csv", format_3("syev,f32,8 100 900", "potrs,f32,8 10 10"))
        page = self.drawn()
        self.assertIn("| f32 speed-up | 10.0 ✓ |", page)
        self.assertIn("| f32 Dx | 900 |", page)
        self.assertIn("| All but syev and gesvd | 1.00 | - | **1.00** ✗ |", page)
        self.assertIn("| All | 3.00 | - | 3.00 ✓ |", page)

    def test_dx_latency_is_against_the_best_scope(self) -> None:
        rows = "gesv,f32,8,thread,100,Dx,250,3\ngesv,f32,8,warp,500,Dx,250,3\ngemm,f32,8,warp,50,,,3\n"
        self.save("latency.csv", "op,type,shape,scope,cycles,dx,dx_cycles,format\n" + rows)
        page = self.drawn()
        self.assertIn("| All | 2.50 | - | 2.50 ✓ | - | - | - | 2.50 at gesv f32 8 |", page)
        self.assertIn("| gesv | f32 | 8 | 100 | 500 | - | - | 500 | 250 |", page)

    def test_formats_1_and_2_still_open_and_have_no_dx(self) -> None:
        self.save("small_batches.csv", SMALL)
        self.save("latency.csv", LATENCY)
        self.save("throughput.csv", format_2("potrs,f32,8 20 50"))
        page = self.drawn()
        self.assertIn("| potrs | f32 | - | 20.0 (2.50) | - |", page)
        for part in ("throughput", "latency"):
            self.assertIn(f"<!-- begin dx {part} -->\n\nNot measured.", page)

    def test_check_finds_a_stale_table_and_writes_nothing(self) -> None:
        self.save("small_batches.csv", SMALL)
        page = self.drawn()
        self.assertEqual(self.script("--check").returncode, 0)
        self.save("small_batches.csv", SMALL.replace("2100", "1900"))
        self.assertEqual(self.script("--check").returncode, 1)
        self.assertEqual(self.page.read_text(encoding="utf-8"), page)

    def test_files_that_were_saved_again_read_the_same(self) -> None:
        self.save("small_batches.csv", SMALL)
        self.drawn()
        variants = {
            "byte-order mark and CRLF": "\ufeff" + SMALL.replace("\n", "\r\n"),
            "semicolons": SMALL.replace(",", ";").replace("a; b", "a, b"),
            "extra column": "".join(f"note,{line}\n" for line in SMALL.splitlines()),
            "title and empty rows": f"Results\n\n{SMALL},,,\n",
            "exponent": SMALL.replace("2100", "2.1E+03"),
        }
        for name, text in variants.items():
            with self.subTest(name):
                self.save("small_batches.csv", text)
                self.assertEqual(self.script("--check").returncode, 0)

    def test_a_fault_is_named_with_its_line_and_the_page_is_kept(self) -> None:
        page = self.page.read_bytes()
        faults = {
            ":2: ours_ns is '2,100'": SMALL.replace("2100", '"2,100"'),
            ":3: ours_ns is 'nan'": SMALL.replace(",22,", ",nan,"),
            ":3: peer_ns is '0'": SMALL.replace(",20,", ",0,"),
            ":3: peer_ns is ''": SMALL.replace(",20,", ",,"),
            ":1: the header must name the column floor_ns": SMALL.replace("floor_ns", "floor"),
            ":2: format is '4'": SMALL.replace("GPU,1", "GPU,4"),
            ":2: dx_ns is ''": format_3("posv,f32,4 10 5").replace(",5,", ",,"),
            ":3: the same case": SMALL.replace(",128,", ",1,"),
            ":3: the row has 8 fields": SMALL[: SMALL.rindex("0,Test")],
            ":1: no results": HEADER,
            ": no line is a header": "",
        }
        for message, text in faults.items():
            with self.subTest(message):
                self.save("small_batches.csv", text)
                result = self.script()
                self.assertEqual(result.returncode, 2)
                self.assertIn(f"small_batches.csv{message}", result.stderr)
                self.assertEqual(self.page.read_bytes(), page)

    def test_a_lost_marker_or_an_empty_directory_is_refused(self) -> None:
        self.assertIn("holds none of", self.script().stderr)
        self.save("latency.csv", LATENCY)
        self.save("performance.md", "# Performance\n")
        self.assertIn("<!-- begin targets -->", self.script().stderr)


if __name__ == "__main__":
    unittest.main()
