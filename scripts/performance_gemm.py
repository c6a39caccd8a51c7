"""Judges the results of `smalti bench gemm --targets`, and writes the tables of docs/gemm_performance.md."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from performance_results import Line, distinct, read_lines
from performance_tables import ABSENT, Score, figure, spell, table


class Case(NamedTuple):
    type: str
    layout: str
    m: int
    n: int
    k: int
    batch: int = 1

    def size(self) -> str:
        extents = f"{self.m}³" if self.m == self.n == self.k else spell((self.m, self.n, self.k))
        return extents if self.batch == 1 else f"{self.batch} of {extents}"


def cube(types: str, layout: str, edge: int = 4096, batch: int = 1) -> Case:
    return Case(types, layout, edge, edge, edge, batch)


# The least share of the peer's speed, in percent. tools/smalti/bench/gemm/cases.cpp lists the same cases.
TARGETS = {
    **{cube(types, "nn", edge): 97 for types in ("f16", "bf16") for edge in (4096, 8192)},
    **{cube(types, "tn"): 90 for types in ("e4m3", "s8", "f32:tf32")},
    cube("f64", "nn"): 90,
    **{cube(types, "nn"): 85 for types in ("f32", "c32", "c64")},
    cube("f16", "nn", 4095): 250,
    **{cube(types, "tn"): 100 for types in ("s4", "u4", "b1:xor", "b1:and")},
}
SHAPES_TARGET = 90
SHAPES = (
    *(cube("bf16", "nn", edge) for edge in (512, 1024, 2048, 4096, 8192)),
    *(cube("bf16", layout, 2048) for layout in ("nt", "tn", "tt")),
    *(Case("bf16", "tn", m, 4096, 14336) for m in (16, 32, 64, 128, 256)),
    *(Case("bf16", "tnt", m, 14336, 4096) for m in (16, 64, 256)),
    *(Case("bf16", layout, 128, 128, 65536) for layout in ("tn", "nt")),
    *(cube("bf16", layout, 128, 1024) for layout in ("nn", "tt")),
)


@dataclass(frozen=True)
class Result:
    case: Case
    path: str
    ours_us: float
    peer: str
    peer_us: float | None
    gpu: str

    def percent(self) -> float | None:
        return self.peer_us and 100 * self.peer_us / self.ours_us

    def teraflops(self, microseconds: float | None) -> str:
        types, _, m, n, k, batch = self.case
        return figure(microseconds and (8 if types.startswith("c") else 2) * m * n * k * batch / microseconds / 1e6)


def parse(line: Line) -> Result:
    types = line.word("type", r"[a-z]\w+(:\w+)*", "a type such as bf16 or f32:tf32")
    layout = line.word("layout", "[nt][nt]t?", "a layout such as nn or tnt")
    case = Case(types, layout, *(line.count(column) for column in ("m", "n", "k", "batch")))
    splits, repacks = line.count("splits"), line.word("repacks", "a?b?", "A, B, AB or empty").upper()
    path = line.word("tiling", r"[\w -]*", "a tiling's name") + f", {splits} splits" * (splits > 1)
    if repacks:
        path += f", repacks {' and '.join(repacks)}"
    peer_us = line.time("peer_us") if line.text("peer") or line.text("peer_us") else None
    return Result(case, path, line.time("ours_us"), line.text("peer").replace("|", r"\|"), peer_us, line.text("gpu"))


def read_results(path: Path) -> list[Result]:
    """The targets are for the planner's own choice, with alpha = 1 and beta = 0."""
    columns = ("op", *Case._fields, "alpha", "beta", "pinned", "tiling", "splits", "repacks", "ours_us", "peer_us")
    lines = read_lines(path, columns)
    for line in lines:
        line.word("pinned", "no", "no: record `smalti bench gemm --targets`")
        line.word("alpha", r"1(\.0*)?", "1")
        line.word("beta", r"0(\.0*)?", "0")
    return distinct(lines, parse, lambda result: result.case)


def judged(percent: float | None, target: int | None) -> str:
    """A case that was not measured, or has no peer, has not met its target."""
    if percent is None:
        return "not measured ✗" if target else ABSENT
    return Score(percent, target, at_least=True).cell()


def details(cases: Sequence[Case], found: dict[Case, Result], *, with_targets: bool = False) -> str:
    rows = []
    for case in cases:
        result, target = found.get(case), TARGETS[case] if with_targets else None
        cells = [ABSENT] * 5
        if result:
            rates = [result.teraflops(result.ours_us), result.teraflops(result.peer_us)]
            cells = [result.path, figure(result.ours_us), rates[0], result.peer or ABSENT, rates[1]]
        verdict = [judged(result.percent() if result else None, target), *([str(target)] if target else [])]
        rows.append([case.type, case.layout, case.size(), *cells, *verdict])
    header = ["Type", "Layout", "Size", "Path", "µs", "TFLOP/s", "Peer", "Its TFLOP/s", "Share, %"]
    return table(header + ["Target, %"] * with_targets, rows)


def parts(results: Sequence[Result]) -> dict[str, str]:
    """The text of each marked part of the page."""
    found = {result.case: result for result in results}
    shares = [share for case in SHAPES if case in found and (share := found[case].percent())]
    mean = geometric_mean(shares) if len(shares) == len(SHAPES) else None
    others = [case for case in found if case not in TARGETS and case not in SHAPES]
    gpus = ", ".join(sorted({result.gpu for result in results if result.gpu})) or "an unnamed GPU"
    return {
        "targets": f"Measured on: {gpus}.\n\n{details(list(TARGETS), found, with_targets=True)}",
        "shapes": f"The geometric mean of the shares, in percent: {judged(mean, SHAPES_TARGET)}. "
        f"Its target is {SHAPES_TARGET}.\n\n{details(SHAPES, found)}",
        "others": details(others, found) if others else "Not measured.",
    }
