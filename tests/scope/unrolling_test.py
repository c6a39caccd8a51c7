"""nvcc unrolls a sweep as far as it is meant to. If not, the kernel is still right, but is far slower."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NVCC = os.environ.get("SMALTI_NVCC", "")

PREAMBLE = """
#include <smalti/lapack/cholesky_update.hpp>
#include <smalti/lapack/geqp3.hpp>
#include <smalti/lapack/gesv.hpp>
#include <smalti/lapack/inverse.hpp>
#include <smalti/lapack/posv.hpp>
#include <smalti/lapack/potri.hpp>
namespace sm = smalti;
"""


def compiled(scalar: str, call: str, form: str) -> bytes:
    source = f"{PREAMBLE}__global__ void kernel({scalar}* A, {scalar}* b, int* pivots) {{ {call}; }}"
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "kernel")
        command = [NVCC, "-std=c++17", "-arch=sm_90", f"-I{ROOT}/include", form, "-x", "cu", "-", "-o", str(output)]
        subprocess.run(command, input=source, capture_output=True, text=True, check=True)
        return output.read_bytes()


def ptx_of(scalar: str, call: str) -> str:
    return compiled(scalar, call, "--ptx").decode()


@unittest.skipUnless(NVCC, "It needs nvcc.")
class Unrolling(unittest.TestCase):
    def test_each_step_of_a_complex_factorisation_has_its_own_fence(self) -> None:
        team = "sm::detail::grid<8, 1>(~0U, threadIdx.x, true)"
        lu = f"sm::gesv({team}, sm::matrix<16, 16>(A), pivots, sm::vector<16>(b))"
        cholesky = "sm::posv(sm::lanes<8>{}, sm::matrix<16, 16>(A), sm::vector<16>(b))"
        self.assertEqual(ptx_of("sm::complex<float>", lu).count("%dynamic_smem_size"), 16)
        self.assertEqual(ptx_of("sm::complex<double>", cholesky).count("%dynamic_smem_size"), 16)

    def test_so_has_each_step_of_a_complex_inverse(self) -> None:
        team = "sm::detail::grid<4, 2>(~0U, threadIdx.x, true)"
        general = f"sm::inverse({team}, sm::matrix<16, 16>(A), sm::matrix<16, 16>(b))"
        definite = "sm::potri(sm::lanes<4>{}, sm::matrix<16, 16>(A))"
        for call in (general, definite):
            self.assertEqual(ptx_of("sm::complex<float>", call).count("%dynamic_smem_size"), 16, call)

    def test_every_four_steps_of_a_large_update_have_their_own_root(self) -> None:
        team = "sm::detail::grid<8, 4>(~0U, threadIdx.x, true)"
        update = f"sm::cholesky_update({team}, sm::matrix<96, 96>(A), sm::vector<96>(b))"
        self.assertEqual(ptx_of("float", update).count("rsqrt.approx"), 96 // 4)

    def test_pivoted_qr_stays_within_the_instruction_cache(self) -> None:
        team = "sm::detail::grid<2, 2>(~0U, threadIdx.x, true)"
        factor = f"sm::geqp3({team}, sm::matrix<16, 16>(A), pivots, sm::vector<16>(b))"
        self.assertLess(len(compiled("double", factor, "--cubin")), 128 << 10)


if __name__ == "__main__":
    unittest.main()
