"""The errors that only GPU code has: a library that is missing, and a target that is too new."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NVCC = os.environ.get("SMALTI_NVCC", "")

KERNEL = """
#include <smalti/nvidia.hpp>
namespace sm = smalti;
__global__ void kernel(float* p) {
  const sm::nvidia::block<64, sm::nvidia::always> s{p};
  const auto A = sm::matrix<4, 4>(p);
  const auto x = sm::vector<4>(p);
  sm::dot(s, x, x);
  sm::trsv(s, sm::lower(A), x);
  sm::gemm(sm::nvidia::block<32>{}, 1, sm::matrix<2, 4>(p), A, 0, sm::matrix<2, 4>(p));
  sm::gemv(s, 1, A, x, 0, x);
  sm::posv(s, A, x);
}
"""


def errors_of(*flags: str) -> list[str]:
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, "kernel.cu").write_text(KERNEL)
        command = [NVCC, "-std=c++17", "--ptx", f"-I{ROOT}/include", *flags, "kernel.cu"]
        result = subprocess.run(command, cwd=directory, capture_output=True, text=True, check=False)
    return [line for line in result.stderr.splitlines() if ": error" in line]


@unittest.skipUnless(NVCC, "SMALTI_NVCC names no compiler.")
class Missing(unittest.TestCase):
    def expect(self, errors: list[str], *messages: str) -> None:
        self.assertEqual(len(errors), len(messages), errors)
        for error, message in zip(errors, messages, strict=True):
            self.assertIn(message, error)

    def test_only_a_call_that_needs_mathdx_has_an_error(self) -> None:
        self.expect(errors_of("-arch=sm_90"), "this product needs cuBLASDx", "this routine needs cuSOLVERDx")

    def test_a_target_newer_than_the_architecture(self) -> None:
        self.expect(errors_of("-arch=sm_80", "-DSMALTI_TARGET_SM=90"), *2 * ["SMALTI_TARGET_SM is newer"])


if __name__ == "__main__":
    unittest.main()
