#!/usr/bin/env python3
"""Reads the output of `nvcc -Xptxas -v`, and fails if a static-size kernel spills registers or has a stack frame.

A stack frame with no spill is as bad: it means that a tile was indexed at run time, and so lives in local memory.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

HEADING = "Function properties for"
PROPERTIES = re.compile(
    HEADING + r" (\S+)\n\s*(?:ptxas\s*\.\s*)?(\d+) bytes stack frame, (\d+) bytes spill stores, (\d+) bytes spill loads"
)
RUN_TIME_SIZE = re.compile(r"matrix_view<[^,]+, (-1|\d+, -1),")


class Kernel(NamedTuple):
    name: str
    stack: int
    stores: int
    loads: int


def kernels_in(log: str) -> list[Kernel]:
    found = PROPERTIES.findall(log)
    if len(found) != log.count(HEADING):
        sys.exit("Spills: the log is cut short, or ptxas reports in a form that this script does not know.")
    mangled = "\n".join(name for name, *_ in found)
    demangle = ["c++filt", "--no-recurse-limit"]
    names = subprocess.run(demangle, input=mangled, capture_output=True, text=True, check=True).stdout.splitlines()
    return [Kernel(name, *map(int, sizes)) for name, (_, *sizes) in zip(names, found, strict=True)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path, help="the compiler's output")
    log: Path = parser.parse_args().log
    if not log.is_file():
        parser.error(f"there is no file {log}")
    kernels = [kernel for kernel in kernels_in(log.read_text()) if not RUN_TIME_SIZE.search(kernel.name)]
    if not kernels:
        sys.exit(f"Spills: {log} reports no static-size kernel. Compile afresh, with -Xptxas -v.")
    faulty = [kernel for kernel in kernels if kernel.stack or kernel.stores or kernel.loads]
    for name, stack, stores, loads in faulty:
        print(f"{stack} bytes of stack, {stores} of spill stores, {loads} of spill loads: {name}")
    print(f"Spills: {len(kernels)} static-size kernels, {len(faulty)} use local memory.")
    return 1 if faulty else 0


if __name__ == "__main__":
    sys.exit(main())
