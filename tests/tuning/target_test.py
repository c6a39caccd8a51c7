"""SMALTI_TARGET_SM and SMALTI_TUNING_TABLE, from a command line and from CMake."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
CXX = os.environ.get("CXX", "g++")
NVCC = os.environ.get("SMALTI_NVCC", "")
TABLE = HERE / "format_1.table"

PREAMBLE = """
#include <smalti/tuning/advisor.hpp>
namespace sm = smalti;
constexpr auto posv = sm::problem_of<float>(sm::operation::posv, 5);
"""

CONSUMER = """
cmake_minimum_required(VERSION 3.22)
project(consumer CXX)
set(SMALTI_SIMULATOR OFF)
add_subdirectory("{root}" smalti)
file(WRITE ${{CMAKE_BINARY_DIR}}/empty.cpp "")
function(consumer name)
  add_library(${{name}} ${{CMAKE_BINARY_DIR}}/empty.cpp)
  target_link_libraries(${{name}} smalti::smalti)
  set_property(TARGET ${{name}} PROPERTY CUDA_ARCHITECTURES ${{ARGN}})
  file(GENERATE OUTPUT ${{name}}.txt CONTENT "$<TARGET_PROPERTY:${{name}},COMPILE_DEFINITIONS>")
endfunction()
consumer(one 90a-real)
consumer(several 120 86-virtual 100f)
consumer(unknown native)
consumer(pinned 80 90)
set_property(TARGET pinned PROPERTY SMALTI_TARGET_SM 90)
"""


class Target(unittest.TestCase):
    def setUp(self):
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.directory = Path(directory.name)

    def errors(self, source, *flags, compiler=(CXX, "-fsyntax-only")):
        (self.directory / "use.cpp").write_text(PREAMBLE + source)
        command = [*compiler, "-std=c++17", f"-I{ROOT}/include", *flags, "use.cpp"]
        result = subprocess.run(command, cwd=self.directory, capture_output=True, text=True, check=False)
        return [line for line in result.stderr.splitlines() if "error" in line]

    def with_table(self, table, sm, source=""):
        return self.errors(source, f"-DSMALTI_TARGET_SM={sm}", f'-DSMALTI_TUNING_TABLE="{table}"')

    def expect_only(self, errors, message):
        self.assertEqual(len(errors), 1, errors)
        self.assertIn(message, errors[0])

    def test_a_table_in_format_1_opens_whole(self):
        source = """
        static_assert(sm::tuned_lanes(posv) == 4 && sm::advise(posv).lanes == 8 && sm::advise(posv, 1).lanes == 32);
        constexpr auto gemm = sm::problem_of<double>(sm::operation::gemm, 9);
        static_assert(sm::advise(gemm).block_threads == 32);
        static_assert(sm::advise(gemm, sm::regime::full, sm::libraries::with_nvidia).block_threads == 64);
        static_assert(sm::advise(sm::problem_of<float>(sm::operation::ldlt, 20), 1).shared_bytes >= 20 * 21 / 2 * 4);
        """
        self.assertEqual(self.with_table(TABLE, 86, source), [])

    def test_a_table_of_another_architecture_or_a_later_format_is_refused(self):
        self.expect_only(self.with_table(TABLE, 90), "was measured on another architecture")
        later = self.directory / "later.table"
        later.write_text(TABLE.read_text().replace("BEGIN(1,", "BEGIN(2,"))
        self.expect_only(self.with_table(later, 86), "format of a later release")

    def test_a_call_finds_a_row_of_size_one(self):
        table = self.directory / "one.table"
        table.write_text(TABLE.read_text().replace("posv, float, 5,", "posv, float, 1,"))
        source = """
        #include <smalti/smalti.hpp>
        using one = decltype(sm::matrix<1, 1>(static_cast<float*>(nullptr)));
        static_assert(sm::tuned_lanes(sm::problem_of<float>(posv.op, 1)) == 4);
        static_assert(sm::detail::lanes_for<posv.op, one, one>(sm::tuned{}) == 4);
        """
        self.assertEqual(self.with_table(table, 86, source), [])

    def test_the_vendor_gets_only_what_fits_the_shared_memory_of_the_target(self):
        source = """
        #include <smalti/nvidia.hpp>
        constexpr bool takes(sm::operation op, int n) {
          return sm::nvidia::requirements_of<float>(op, sm::nvidia::block<64>{}, n).uses_vendor();
        }
        static_assert(takes(sm::operation::potrf, FACTOR) && !takes(sm::operation::potrf, FACTOR + 1));
        static_assert(takes(sm::operation::gemm, PRODUCT) && !takes(sm::operation::gemm, PRODUCT + 1));
        """
        for sm, factor, product in [(75, 125, 72), (80, 203, 90), (120, 157, 90)]:
            flags = (f"-DSMALTI_TARGET_SM={sm}", f"-DFACTOR={factor}", f"-DPRODUCT={product}")
            self.assertEqual(self.errors(source, *flags), [], sm)

    @unittest.skipUnless(NVCC, "SMALTI_NVCC names no compiler.")
    def test_a_kernel_can_ask_what_the_vendor_needs(self):
        source = """
        #include <smalti/nvidia.hpp>
        __global__ void kernel(int* n) {
          constexpr sm::nvidia::block<32> s;
          static_assert(sm::nvidia::requirements_of<double>(sm::operation::gemm, s, 9).preferred_threads == 64);
          *n = sm::nvidia::requirements_of<double>(sm::operation::gemm, s, *n).scratch_bytes;
        }
        """
        nvcc = (NVCC, "-x", "cu", "--ptx", "-arch=sm_86")
        self.assertEqual(self.errors(source, f'-DSMALTI_TUNING_TABLE="{TABLE}"', compiler=nvcc), [])

    def test_an_unmeasured_architecture_keeps_the_block_and_the_built_in_plans(self):
        source = """
        constexpr auto usual = sm::problem_of<float>(sm::operation::posv, 6);
        static_assert(sm::target_sm() == 80 && sm::tuned_lanes(usual) == 0 && sm::advise(usual).measured_size == 0);
        """
        self.assertEqual(self.errors(source, "-DSMALTI_TARGET_SM=80"), [])

    def test_a_plan_that_would_fault_does_not_compile(self):
        clashing = self.directory / "clashing.table"
        clashing.write_text(TABLE.read_text().replace("direct, 0, folded", "staged, 0, folded"))
        source = """
        #include <smalti/sim.hpp>
        auto run(float* A, int* p) { return sm::ldlt(sm::simulator{}, sm::batch(sm::matrix<20, 20>(A), 9), p, p); }
        """
        self.expect_only(self.with_table(clashing, 86, source), "both stages and folds")

    def test_each_file_of_a_program_gets_the_answer_for_its_own_target(self):
        answer = "int {name}() {{ auto p = posv; return sm::target_sm() + sm::tuned_lanes(p) + sm::advise(p).lanes; }}"
        table = f'-DSMALTI_TUNING_TABLE="{TABLE}"'
        other = (CXX, "-c", "-o", "other.o", "-DSMALTI_TARGET_SM=86", table)
        self.assertEqual(self.errors(answer.format(name="other"), compiler=other), [])
        main = (
            answer.format(name="own") + "int other(); int main() { return own() != 80 + 2 || other() != 86 + 4 + 8; }"
        )
        self.assertEqual(self.errors(main, compiler=(CXX, "other.o", "-o", "both", "-DSMALTI_TARGET_SM=80")), [])
        self.assertEqual(subprocess.run([self.directory / "both"], check=False).returncode, 0)

    def test_a_host_compiler_does_not_guess(self):
        self.expect_only(self.errors("auto plan = sm::advise(posv);"), "Define SMALTI_TARGET_SM")
        self.expect_only(self.errors("", "-DSMALTI_TARGET_SM=900"), "such as 90 for sm_90")

    @unittest.skipUnless(NVCC, "SMALTI_NVCC names no compiler.")
    def test_the_host_and_every_architecture_of_a_build_agree(self):
        nvcc = (NVCC, "-x", "cu", "-c", "-gencode=arch=compute_90,code=sm_90", "-gencode=arch=compute_80,code=sm_80")
        self.assertEqual(self.errors("static_assert(sm::target_sm() == 80);", compiler=nvcc), [])
        self.assertEqual(
            self.errors("static_assert(sm::target_sm() == 90);", "-DSMALTI_TARGET_SM=90", compiler=nvcc), []
        )

    def configure(self, *options):
        (self.directory / "CMakeLists.txt").write_text(CONSUMER.format(root=ROOT.as_posix()))
        command = ["cmake", "-S", ".", "-B", "build", *options]
        return subprocess.run(command, cwd=self.directory, capture_output=True, text=True, check=False)

    def definitions(self, target):
        return set(filter(None, (self.directory / f"build/{target}.txt").read_text().split(";")))

    def test_cmake_derives_the_target_from_each_consumer(self):
        self.assertEqual(self.configure().stderr, "")
        self.assertEqual(self.definitions("one"), {"SMALTI_TARGET_SM=90"})
        self.assertEqual(self.definitions("several"), {"SMALTI_TARGET_SM=86"})
        self.assertEqual(self.definitions("pinned"), {"SMALTI_TARGET_SM=90"})
        self.assertEqual(self.definitions("unknown"), set())

    def test_cmake_refuses_a_target_that_is_not_a_number(self):
        self.assertIn("such as 90", " ".join(self.configure("-DSMALTI_TARGET_SM=90a").stderr.split()))

    def test_cmake_passes_on_a_chosen_target_and_table(self):
        self.assertIn("does not exist", " ".join(self.configure("-DSMALTI_TUNING_TABLE=my gpu.table").stderr.split()))
        table = self.directory / "my gpu.table"
        table.write_text(TABLE.read_text())
        self.assertEqual(self.configure("-DSMALTI_TARGET_SM=86").stderr, "")
        self.assertEqual(self.definitions("one"), {"SMALTI_TARGET_SM=86", f'SMALTI_TUNING_TABLE="{table.resolve()}"'})


if __name__ == "__main__":
    unittest.main()
