"""Plants each kind of fault in a small tree of headers, and expects the layer check to name it."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "scripts" / "check_layers.py"


def check(headers: dict[str, str]) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as root:
        for name, text in headers.items():
            path = Path(root, name)
            path.parent.mkdir(exist_ok=True)
            path.write_text(text)
        return subprocess.run([sys.executable, SCRIPT, root], capture_output=True, text=True, check=False)


class CheckLayers(unittest.TestCase):
    def test_accepts_a_sound_tree(self) -> None:
        result = check(
            {
                "arch/warp.hpp": '#include <smalti/core/view.hpp>\nint f() { asm("exit;"); return threadIdx.x; }',
                "blas/dot.hpp": '// threadIdx\n/* asm\n#include <smalti/sim.hpp>\n*/ auto s = "__syncwarp";',
                "lapack/posv.hpp": "#include <smalti/blas/dot.hpp>\n#include <smalti/lapack/potrf.hpp>",
                "host/batch.hpp": "#include <string>\n#include <smalti/smalti.hpp>",
                "host.hpp": "#include <smalti/host/batch.hpp>",
            }
        )
        self.assertEqual((result.returncode, result.stdout), (0, "Layers: 5 headers, 0 faults.\n"))

    def test_names_each_fault_and_its_line(self) -> None:
        for header, text, expected in [
            ("core/a.hpp", "\n#include <smalti/arch/warp.hpp>", "core/a.hpp:2: core may not include arch/warp.hpp"),
            ("blas/a.hpp", "#  include <smalti/lapack/potrf.hpp>", "blas may not include lapack/potrf.hpp"),
            ("blas/a.hpp", "#include <smalti/smalti.hpp>", "blas may not include smalti.hpp"),
            ("host/a.hpp", "#include <smalti/host.hpp>", "host may not include host.hpp"),
            ("smalti.hpp", "#include <smalti/host/launch.hpp>", "may not include host/launch.hpp"),
            ("core/a.hpp", '#include "../host/launch.hpp"', "by its full name"),
            ("core/a.hpp", "#include <smalti/core/../host/launch.hpp>", "by its full name"),
            ("core/a.hpp", "#include <smalti/extra/b.hpp>", "extra/b.hpp is in no layer"),
            ("extra/a.hpp", "", "the file is in no layer"),
            ("scope/a.hpp", "/*\n*/\nint i = threadIdx.x;", "scope/a.hpp:3: threadIdx belongs in arch/"),
            ("lapack/a.hpp", "x = __shfl_sync(~0U, x, 0);", "__shfl_sync belongs in arch/"),
            ("lapack/a.hpp", "x = __ballot_sync(~0U, x);", "__ballot_sync belongs in arch/"),
            ("host/a.hpp", "__syncthreads();", "__syncthreads belongs in arch/"),
            ("blas/a.hpp", 'asm volatile("exit;");', "asm belongs in arch/"),
        ]:
            with self.subTest(expected):
                result = check({header: text})
                self.assertEqual(result.returncode, 1)
                self.assertIn(expected, result.stdout)

    def test_refuses_an_empty_tree(self) -> None:
        result = check({})
        self.assertNotEqual(result.returncode, 0)
        self.assertIn("no headers", result.stderr)


if __name__ == "__main__":
    unittest.main()
