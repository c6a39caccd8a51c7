"""Compares the libraries' names and headers with those that they stand in for, and builds against an install of them.

CMake names the files in the environment.
"""

import ctypes
import os
import re
import tempfile
import unittest
from pathlib import Path

from running import libraries_of, run

ROOT = Path(__file__).resolve().parents[2]
INCLUDE = (f"-I{ROOT}/include/smalti/compat", f"-I{ROOT}/include")
RUNTIME, F77, NETLIB, BUILD = (Path(os.environ[name]) for name in ("RUNTIME", "F77", "NETLIB", "BUILD"))
CUBLAS_HEADER = Path(os.environ["CUDA_INCLUDE"], "cublas.h")


def exports(library: Path) -> set[str]:
    return set(run("nm", "--dynamic", "--defined-only", "--format=just-symbols", library).stdout.split())


def check_syntax(language: str, standard: str, code: str, *options: str) -> None:
    strict = ("-fsyntax-only", "-pedantic", "-Wall", "-Wextra", "-Werror")
    run(os.environ["CXX"], "-x", language, f"-std={standard}", *strict, *INCLUDE, *options, "-", text=code)


class Interface(unittest.TestCase):
    def test_libsmalti_exports_its_header_and_no_more(self) -> None:
        headers = "".join(header.read_text() for header in (ROOT / "include/smalti/c").iterdir())
        declared = set(re.findall(r"^SMALTI_DETAIL_API [^(]*\b(smalti_\w+)\(", headers, re.MULTILINE))
        c_names = {name for name in exports(RUNTIME) if not name.startswith("_ZN6smalti")}  # Less the batched calls
        self.assertEqual(c_names, declared | {"smalti_detail_choose_executor"})

    @unittest.skipUnless((NETLIB / "libblas.so.3").exists(), "The reference BLAS is not beside Netlib's programs.")
    def test_libsmalti_f77_exports_the_reference_symbols(self) -> None:
        # gemmtr came to the reference after the classic BLAS, in version 3.12.1.
        reference = {name for name in exports(NETLIB / "libblas.so.3") if name.endswith("_") and "gemmtr" not in name}
        self.assertEqual(exports(F77), reference | {f"i{letter}amin_" for letter in "sdcz"})

    def test_neither_needs_another_blas_or_a_driver(self) -> None:
        needed = re.findall(r"NEEDED +(\S+)", run("objdump", "--private-headers", RUNTIME, F77).stdout)
        self.assertTrue(any(name.startswith("libsmalti.so.") for name in needed))
        self.assertEqual([name for name in needed if re.search("blas|lapack|cuda|fortran", name)], [])

    def test_neither_needs_static_thread_local_storage(self) -> None:
        # dlopen refuses such a library once the process has used libstdc++'s, as importing PyTorch or JAX does.
        self.assertNotIn("STATIC_TLS", run("readelf", "--dynamic", RUNTIME, F77).stdout)

    def test_the_headers_are_c99_and_cpp_and_need_no_other(self) -> None:
        for language, standard in [("c", "c99"), ("c++", "c++11")]:
            for header in ("smalti/blas.h", "cublas.h"):
                check_syntax(language, standard, f"#include <{header}>\n", "-nostdinc")

    @unittest.skipUnless(CUBLAS_HEADER.exists(), "There is no CUDA toolkit.")
    def test_every_function_of_cublas_h_has_its_type(self) -> None:
        real = CUBLAS_HEADER.read_text()
        functions = re.findall(r"(\w+)\s+CUBLASWINAPI\s+(cublas\w+)(\([^)]*\));", real)
        self.assertEqual(len(functions), len(set(re.findall(r"\b(cublas[A-Z]\w*)\(", real))))
        self.assertGreater(len(functions), 150)
        code = "#include <cublas.h>\n#include <type_traits>\n#ifndef SMALTI_DETAIL_API\n#error\n#endif\n"
        for result, name, parameters in functions:
            code += f"static_assert(std::is_same_v<decltype({name}), {result}{parameters}>);\n"
        check_syntax("c++", "c++17", code, "-isystem", str(CUBLAS_HEADER.parent))

    def test_each_cublas_name_is_its_own_routine(self) -> None:
        pairs = re.findall(r"#define cublas(\w+) smalti_(\w+)", (ROOT / "include/smalti/compat/cublas.h").read_text())
        names = [ours.removesuffix("_all_threads") for _, ours in pairs]
        self.assertEqual([theirs.lower() for theirs, _ in pairs], [ours.replace("_", "") for ours in names])

    @unittest.skipUnless(os.environ["INSTALLS"] == "1", "SMALTI_INSTALL is off.")
    def test_a_moved_install_serves_a_legacy_project(self) -> None:
        with tempfile.TemporaryDirectory() as name:
            work = Path(name).resolve()
            run("cmake", "--install", BUILD, "--prefix", work / "prefix")
            prefix = (work / "prefix").rename(work / "moved")
            options = [f"-DCMAKE_PREFIX_PATH={prefix}", f"-DNVCC={os.environ['SMALTI_NVCC']}"]
            run("cmake", "-S", ROOT / "tests/packaging/legacy", "-B", work / "build", *options)
            run("cmake", "--build", work / "build")
            program = work / "build/legacy_program"
            self.assertTrue(any(prefix in file.parents for file in libraries_of(program)))

            preload = {"LD_PRELOAD": str(next(prefix.rglob("libsmalti_f77.so")))}
            loaded = libraries_of(Path("/bin/true"), preload)
            self.assertEqual(sum(prefix in file.parents for file in loaded), 2)

            if ctypes.CDLL(str(RUNTIME)).smalti_init() != 0:
                self.skipTest("The program links, but there is no executor to run it.")
            self.assertIn("\n0 failures", run(program).stdout)


if __name__ == "__main__":
    unittest.main(verbosity=2)
