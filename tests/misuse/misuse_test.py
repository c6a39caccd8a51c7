"""Compiles each misuse in cases.txt, and expects exactly one error: the static_assert that explains it."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
CXX = os.environ.get("CXX", "g++")
NVCC = os.environ.get("SMALTI_NVCC", "")
EIGEN = os.environ.get("EIGEN_INCLUDE_DIR", "/usr/include/eigen3")
CCCL = os.environ.get("CCCL_INCLUDE_DIR", "")
ERROR = re.compile(r"^.*(?:: (?:fatal )?error|\berror #\d+(?:-D)?):.*$", re.MULTILINE)

PROGRAM = """
#include <smalti/smalti.hpp>
#include <smalti/{header}>
namespace sm = smalti;
{qualifier} void misuse(float* p, const float* input, double* wide, int* ints) {{
  [[maybe_unused]] const sm::warp s;
  [[maybe_unused]] const auto A = sm::matrix<4, 4>(p);
  [[maybe_unused]] const auto x = sm::vector<4>(p);
  {statement}
}}
"""


class Case(NamedTuple):
    header: str
    statement: str
    message: str


def read_cases() -> list[Case]:
    cases = []
    header = statement = ""
    for line in (HERE / "cases.txt").read_text().splitlines():
        if line.startswith("["):
            header = line.strip("[]")
        elif line.startswith("  "):
            cases.append(Case(header, statement, line.strip()))
        elif line and not line.startswith("#"):
            statement = line
    return cases


def compile_statement(compiler: str, header: str, statement: str) -> subprocess.CompletedProcess[str]:
    qualifier = "__device__" if compiler == NVCC and header in ("smalti.hpp", "cooperative_groups.hpp") else ""
    flags = ["-x", "cu", "--ptx"] if compiler == NVCC else ["-fsyntax-only", *(["-isystem", CCCL] if CCCL else [])]
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, "misuse.cpp").write_text(
            PROGRAM.format(header=header, qualifier=qualifier, statement=statement)
        )
        command = [compiler, "-std=c++17", *flags, f"-I{HERE.parents[1]}/include", "-isystem", EIGEN, "misuse.cpp"]
        environment = {**os.environ, "LC_ALL": "C"}
        return subprocess.run(command, cwd=directory, env=environment, capture_output=True, text=True, check=False)


class Misuse(unittest.TestCase):
    def expect_one_error_each(self, compiler: str, cases: list[Case]) -> None:
        self.assertTrue(cases)
        for case in cases:
            with self.subTest(case.statement):
                if case.header == "mdspan.hpp" and not CCCL and compiler != NVCC:
                    self.skipTest("<cuda/std/mdspan> comes with the CUDA toolkit.")
                result = compile_statement(compiler, case.header, case.statement)
                errors = ERROR.findall(result.stderr)
                self.assertEqual(len(errors), 1, "\n" + "\n".join(errors))
                self.assertIn(case.message, errors[0])

    def test_with_the_host_compiler(self) -> None:
        self.expect_one_error_each(CXX, [case for case in read_cases() if case.header != "cooperative_groups.hpp"])

    @unittest.skipUnless(NVCC, "SMALTI_NVCC names no compiler.")
    def test_with_nvcc(self) -> None:
        self.expect_one_error_each(NVCC, [case for case in read_cases() if "needs nvcc" not in case.message])


if __name__ == "__main__":
    unittest.main()
