"""Compiles the C++ files here, which use the whole interface, and checks that they leave out no public name.

If one of them stops compiling, so does a user's program: mend the header, not the file. A new name needs a use here.
The C API is held by tests/runtime/interface.py.
"""

import os
import re
import subprocess
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
INCLUDE = HERE.parents[1] / "include"
SOURCES = sorted(HERE.glob("*.cpp"))
HEADERS = sorted(INCLUDE.rglob("*.hpp"))
CXX = os.environ.get("CXX", "g++")
EIGEN = os.environ.get("EIGEN_INCLUDE_DIR", "/usr/include/eigen3")
CCCL = os.environ.get("CCCL_INCLUDE_DIR", "")

FLAGS = ["-std=c++17", "-fsyntax-only", "-Wall", "-Wextra", "-Werror", f"-I{INCLUDE}", "-isystem", EIGEN]
if CCCL:  # From CUDA 13, cuda_fp16.h is one folder above mdspan.
    FLAGS += ["-idirafter", CCCL, "-idirafter", CCCL.removesuffix("/cccl")]
DEFINITIONS = {
    "host.cpp": ["-DSMALTI_HAS_RUNTIME", "-DSMALTI_NO_TENSOR_CORES"],
    "tuning.cpp": ["-DSMALTI_TARGET_SM=90"],
    "types.cpp": ["-DSMALTI_TARGET_SM=90"],
    "vendor.cpp": ["-DSMALTI_TARGET_SM=90", "-DSMALTI_NO_CUBLASDX"],
}

# A user defines these, so a program would still compile if the headers stopped reading one.
SWITCHES = {
    "SMALTI_CUSOLVERDX",
    "SMALTI_GENERATED_SOLVERS",
    "SMALTI_HAS_RUNTIME",
    "SMALTI_NO_CUBLASDX",
    "SMALTI_NO_TENSOR_CORES",
    "SMALTI_TARGET_SM",
    "SMALTI_TUNING_TABLE",
}

COVERED_ELSEWHERE = {
    "scope_of",  # cooperative_groups.hpp needs nvcc. tests/interop covers it.
    "SMALTI_TUNING_ROW",  # Only a table can use it. tests/tuning/target_test.py compiles one.
}

# These lie outside `detail`, but functions make them, and a program holds them in `auto` or by an alias.
UNDOCUMENTED = {
    "block_tridiagonal_batch",
    "block_tridiagonal_view",
    "compact_view",
    "device_group",
    "gemm_tilings",
    "host_results",
    "indexed_batch",
    "matrix_group",
    "matrix_view",
    "no_pivoting_t",
    "no_preconditioner_t",
    "packed_byte",
    "pointer_batch",
    "spatial_kind",
    "spatial_vector",
    "strided_batch",
}

ATTRIBUTE = re.compile(r"(?:alignas|__attribute__)\(.*?\) (?=\w)")
DECLARATION = re.compile(r"(?:struct|class|enum(?: class)?|using) (\w+)|[\w[][^(=]*[ *&](\w+)(?:\(| =|\{)")


def declared_in(header: str) -> set[str]:
    """Its public names. clang-format starts a line with each, and marks the end of each namespace."""
    names = set(re.findall(r"^#define (SMALTI_(?!DETAIL_)\w+)", header, re.MULTILINE))
    namespaces: list[str] = []
    for line in ATTRIBUTE.sub("", header).splitlines():
        if opening := re.match(r"namespace ([\w:]+) \{", line):
            namespaces.append(opening[1])
        elif line.startswith("}  // namespace"):
            namespaces.pop()
        elif not line.startswith("template") and (found := DECLARATION.match(line)):
            name = "::".join([*namespaces, found[1] or found[2]])
            if re.fullmatch(r"smalti::(nvidia::)?(?!operator$)\w+", name):
                names.add(name.removeprefix("smalti::"))
    return names


def used_in(source: str) -> set[str]:
    code = re.sub(r"//.*", "", source)
    return set(re.findall(r"\bsm::((?:nvidia::)?\w+)", code) + re.findall(r"\bSMALTI_\w+", code))


def unused(headers: list[str], sources: list[str]) -> set[str]:
    return {name for header in headers for name in declared_in(header)} - used_in("\n".join(sources))


def texts(paths: list[Path]) -> list[str]:
    return [path.read_text() for path in paths]


class Interface(unittest.TestCase):
    def test_every_use_compiles(self) -> None:
        for source in SOURCES:
            with self.subTest(source.name):
                command = [CXX, *FLAGS, *DEFINITIONS.get(source.name, []), str(source)]
                result = subprocess.run(command, capture_output=True, text=True, check=False)
                self.assertEqual(result.returncode, 0, "\n" + result.stderr)

    def test_every_public_name_is_used(self) -> None:
        advice = "A name in the first set needs a use here. One in the second needs its exemption no longer."
        self.assertEqual(unused(texts(HEADERS), texts(SOURCES)), COVERED_ELSEWHERE | UNDOCUMENTED, advice)

    def test_the_scan_finds_every_name_that_is_used(self) -> None:
        declared = {name for header in texts(HEADERS) for name in declared_in(header)}
        enumerators = {"nvidia::always", "nvidia::when_faster"}
        self.assertEqual(used_in("\n".join(texts(SOURCES))) - declared - SWITCHES, enumerators)

    def test_the_scan_notices_a_missing_name(self) -> None:
        header = (INCLUDE / "smalti/blas/dot.hpp").read_text()
        self.assertEqual(unused([header], ["sm::dot(s, x, y);  // sm::dotc"]), {"dotc"})

    def test_the_headers_read_every_switch(self) -> None:
        conditions = re.findall(r"^#(?:if|elif).*", "".join(texts([*HEADERS, *INCLUDE.rglob("*.inc")])), re.MULTILINE)
        self.assertEqual(set(re.findall(r"\bSMALTI_(?!DETAIL_)\w+", " ".join(conditions))), SWITCHES)


if __name__ == "__main__":
    unittest.main()
