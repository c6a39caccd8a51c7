"""Feeds the spill check reports in the form that ptxas prints."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "scripts" / "check_spills.py"


def report(name: str, stack: int = 0, stores: int = 0, loads: int = 0) -> str:
    return (
        f"ptxas info    : Compiling entry function '{name}' for 'sm_90'\n"
        f"ptxas info    : Function properties for {name}\n"
        f"    {stack} bytes stack frame, {stores} bytes spill stores, {loads} bytes spill loads\n"
        "ptxas info    : Used 32 registers, used 0 barriers\n"
    )


def check(log: str) -> subprocess.CompletedProcess[str]:
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(log)
        file.flush()
        return subprocess.run([sys.executable, SCRIPT, file.name], capture_output=True, text=True, check=False)


class CheckSpills(unittest.TestCase):
    def test_accepts_kernels_in_registers(self) -> None:
        result = check(report("_Z5firstv") + "[2/2] Building\n" + report("_Z6secondv"))
        self.assertEqual(
            (result.returncode, result.stdout), (0, "Spills: 2 static-size kernels, 0 use local memory.\n")
        )

    def test_names_the_kernel_that_uses_local_memory(self) -> None:
        for sizes in [(16, 0, 0), (0, 8, 0), (0, 0, 8)]:
            with self.subTest(sizes):
                result = check(report("_Z5firstv") + report("_Z6secondv", *sizes))
                self.assertEqual(result.returncode, 1)
                self.assertIn("second()", result.stdout)
                self.assertNotIn("first()", result.stdout)

    def test_judges_static_sizes_whatever_their_strides(self) -> None:
        for extents, fails in [("Li4ELi4E", True), ("Lin1ELi1E", False), ("Li4ELin1E", False)]:
            with self.subTest(extents):
                result = check(report("_Z5firstv") + report(f"_Z1k11matrix_viewIf{extents}Lin1ELin1EE", stack=16))
                self.assertEqual(result.returncode, int(fails), result.stdout)

    def test_refuses_a_log_with_no_kernel(self) -> None:
        result = check("ninja: no work to do.\n")
        self.assertEqual(result.returncode, 1)
        self.assertIn("reports no static-size kernel", result.stderr)

    def test_refuses_a_report_that_it_cannot_read(self) -> None:
        result = check(report("_Z5firstv") + report("_Z6secondv").replace("stack frame", "of stack"))
        self.assertEqual(result.returncode, 1)
        self.assertIn("does not know", result.stderr)


if __name__ == "__main__":
    unittest.main()
