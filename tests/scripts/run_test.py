"""Runs ./run on pretend machines, whose programs only record how they were called."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

RUN = Path(__file__).resolve().parents[2] / "run"

# The compiler finds every header and library, but for those that hold $ABSENT in their names.
COMPILER = """
case $1 in
  -print-file-name=*) echo "$0" ;;
  *) [[ $(cat) != *$ABSENT* ]] ;;
esac
"""
READY = {"g++": COMPILER, "cmake": "", "ctest": "", "ninja": "", "python3": "", "sudo": '"$@"', "apt-get": ""}
GPU = {"nvidia-smi": "echo GPU 0: pretend", "nvcc": ""}
OFFLINE = {"apt-get": "exit 100"}


def run(programs: dict[str, str], *arguments: str, absent: str = "nothing") -> tuple[int, str, str]:
    """Returns the exit status, the messages, and the calls that were made."""
    with tempfile.TemporaryDirectory() as name:
        machine = Path(name)
        for real in ("bash", "cat", "dirname", "env", "nproc", "readlink"):
            (machine / real).symlink_to(str(shutil.which(real)))
        for program, body in programs.items():
            (machine / program).write_text(f'#!/usr/bin/env bash\necho "{program} $*" >>"{machine}/calls"\n{body}\n')
            (machine / program).chmod(0o755)
        for build in ("cpu", "gpu", "tune"):
            (machine / build / "bin").mkdir(parents=True)
            (machine / build / "bin/smalti").symlink_to(machine / "smalti")
        (machine / "calls").touch()
        environment = {"PATH": name, "CUDA_HOME": name, "SMALTI_BUILD_DIR": name, "ABSENT": absent}
        result = subprocess.run(
            [RUN, *arguments], cwd=name, env=environment, capture_output=True, text=True, check=False
        )
        return result.returncode, result.stderr, (machine / "calls").read_text()


class Run(unittest.TestCase):
    def test_a_ready_machine_needs_no_network(self) -> None:
        for programs, cuda in [(READY, "OFF"), (READY | {"nvcc": ""}, "OFF"), (READY | GPU, "ON")]:
            status, messages, calls = run(programs, "test")
            self.assertEqual((status, messages), (0, ""))
            self.assertNotIn("apt-get", calls)
            self.assertIn(f"-DSMALTI_CUDA={cuda} -DSMALTI_SIMULATOR=ON", calls)

    def test_installs_only_what_is_missing(self) -> None:
        status, _, calls = run(READY, "test", absent="lapacke")
        self.assertEqual(status, 0)
        self.assertIn("--no-install-recommends liblapacke-dev\n", calls)

    def test_a_gpu_can_do_without_the_simulator(self) -> None:
        status, messages, calls = run(READY | GPU | OFFLINE, "test", absent="boost")
        self.assertEqual(status, 0)
        self.assertIn("no simulator", messages)
        self.assertIn("-DSMALTI_CUDA=ON -DSMALTI_SIMULATOR=OFF", calls)

    def test_a_gpu_without_nvcc_is_explained(self) -> None:
        status, messages, calls = run(READY | {"nvidia-smi": GPU["nvidia-smi"]}, "test")
        self.assertEqual(status, 0)
        self.assertIn("no nvcc", messages)
        self.assertIn("-DSMALTI_CUDA=OFF", calls)

    def test_passes_options_to_cmake_and_ctest(self) -> None:
        _, _, calls = run(READY, "test", "-DSMALTI_WIDE_TESTS=ON", "-R", "Posv")
        self.assertRegex(calls, r"cmake -S .* -DSMALTI_WIDE_TESTS=ON\n")
        self.assertRegex(calls, r"ctest .* -R Posv\n")

    def test_builds_the_command_and_hands_it_the_words(self) -> None:
        command = {"smalti": 'echo "$# words" >&2; exit 3'}
        for verb, machine, options in [
            ("bench", GPU, "CUDA=ON .*TESTS=OFF"),
            ("tune", GPU, "CUDA=ON .*TESTS=OFF"),
            ("info", GPU, "CUDA=ON .*TESTS=OFF"),
            ("info", {}, "CUDA=OFF .*TESTS=ON"),
        ]:
            with self.subTest(verb=verb, options=options):
                status, messages, calls = run(READY | machine | command, verb, "-DA=B", "posv", "my $(file)")
                self.assertEqual((status, messages), (3, "3 words\n"))
                self.assertRegex(calls, rf"{options} .* -DA=B\ncmake --build .* --target smalti_command\n")
                self.assertTrue(calls.endswith(f"smalti {verb} posv my $(file)\n"))

    def test_only_the_benchmark_waits_for_its_kernels(self) -> None:
        for verb, is_lean in [("tune", True), ("info", True), ("bench", False)]:
            with self.subTest(verb):
                _, _, calls = run(READY | GPU | {"smalti": ""}, verb)
                self.assertEqual("-DSMALTI_BENCH_STATIC_TYPES= " in calls, is_lean)
                self.assertRegex(calls, rf"cmake --build \S+/{'tune' if is_lean else 'gpu'} ")

    def test_tuning_installs_no_simulator(self) -> None:
        status, messages, calls = run(READY | GPU | OFFLINE | {"smalti": ""}, "tune", absent="boost")
        self.assertEqual((status, messages), (0, ""))
        self.assertNotIn("apt-get", calls)

    def test_only_the_blas_benchmark_builds_libsmalti(self) -> None:
        _, _, calls = run(READY | GPU | {"smalti": ""}, "bench", "blas")
        self.assertIn("--target smalti_command smalti_runtime\n", calls)

    def test_stops_at_a_failure_and_says_why(self) -> None:
        for programs, command, absent, reason in [
            (READY | OFFLINE, "demo", "boost", "could not install libboost-context-dev"),
            (READY | {"cmake": "echo broken >&2; exit 1"}, "test", "nothing", "broken"),
            (READY | {"ctest": "echo failed >&2; exit 8"}, "test", "nothing", "failed"),
            (READY, "bench", "nothing", "needs an NVIDIA GPU"),
            (READY, "tune", "nothing", "needs an NVIDIA GPU, and nvidia-smi lists none. docs/tune.md"),
            (READY | {"nvidia-smi": GPU["nvidia-smi"]}, "tune", "nothing", "needs the CUDA toolkit"),
            (READY, "tests", "nothing", "there is no command 'tests'"),
        ]:
            with self.subTest(reason):
                status, messages, _ = run(programs, command, absent=absent)
                self.assertNotEqual(status, 0)
                self.assertIn(reason, messages)


if __name__ == "__main__":
    unittest.main()
