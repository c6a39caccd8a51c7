#!/usr/bin/env python3
"""Measures what smalti.hpp adds to an nvcc compile, and what a 16 x 16 posv adds beyond that."""

import argparse
import resource
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

INCLUDE = Path(__file__).resolve().parent.parent / "include"
HEADER = "#include <smalti/smalti.hpp>\n"
KERNEL = "__global__ void kernel(float* A, float* b, int* info) {{ {} }}\n"
POSV = "*info = smalti::posv(smalti::warp{}, smalti::matrix<16, 16>(A), smalti::vector<16>(b));"

# Each step adds to the one before it.
STEPS = {
    "empty kernel": KERNEL.format(""),
    "with smalti.hpp": HEADER + KERNEL.format(""),
    "with a 16 x 16 posv": HEADER + KERNEL.format(POSV),
}


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds_to_compile(text: str, architecture: str) -> float:
    """Processor time, which other work on the machine disturbs less than it does the clock."""
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, "kernel.cu").write_text(text)
        start = children_seconds()
        command = ["nvcc", "-std=c++17", "-O3", f"-arch={architecture}", f"-I{INCLUDE}", "-c", "kernel.cu"]
        subprocess.run(command, cwd=directory, check=True)
        return children_seconds() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--arch", default="sm_90", help="the GPU to compile for (default: %(default)s)")
    parser.add_argument("--rounds", type=int, default=5, help="compiles to take the median of (default: %(default)s)")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    if shutil.which("nvcc") is None:
        parser.error("nvcc is not on PATH")

    rounds = [[seconds_to_compile(text, arguments.arch) for text in STEPS.values()] for _ in range(arguments.rounds)]
    print(f"{'':20} {'seconds':>8} {'added':>8}")
    before = 0.0
    for name, times in zip(STEPS, zip(*rounds, strict=True), strict=True):
        seconds = statistics.median(times)
        print(f"{name:20} {seconds:8.2f} {seconds - before:8.2f}")
        before = seconds


if __name__ == "__main__":
    main()
