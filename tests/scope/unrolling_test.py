"""nvcc unrolls a sweep in full. If it gives up, the kernel is still right and spills nothing, but is far slower."""

import os
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NVCC = os.environ.get("SMALTI_NVCC", "")

SOURCE = """
#include <smalti/lapack/gesv.hpp>
#include <smalti/lapack/posv.hpp>
namespace sm = smalti;
extern "C" __global__ void lu(sm::complex<float>* A, int* pivots, sm::complex<float>* b) {
  sm::gesv(sm::detail::grid<8, 1>(~0U, threadIdx.x, true), sm::matrix<16, 16>(A), pivots, sm::vector<16>(b));
}
extern "C" __global__ void cholesky(sm::complex<double>* A, sm::complex<double>* b) {
  sm::posv(sm::lanes<8>{}, sm::matrix<16, 16>(A), sm::vector<16>(b));
}
"""


@unittest.skipUnless(NVCC, "It needs nvcc.")
class Unrolling(unittest.TestCase):
    def test_each_step_of_a_complex_factorisation_has_code_of_its_own(self):
        command = [NVCC, "-std=c++17", "-arch=sm_90", f"-I{ROOT}/include", "--ptx", "-x", "cu", "-", "-o", "-"]
        ptx = subprocess.run(command, input=SOURCE, capture_output=True, text=True, check=True).stdout
        fences = [kernel.count("%dynamic_smem_size") for kernel in ptx.split(".entry")[1:]]
        self.assertEqual(fences, [16, 16])


if __name__ == "__main__":
    unittest.main()
