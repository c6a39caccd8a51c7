"""Judges results against the targets, and writes them as Markdown."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from performance_results import REAL_TYPES, SCOPES, Latency, Shape, Timing

SIZE_BANDS = (16, 32, 64)
FLOOR_TARGETS = {
    "gemm": (1.1, 1.1, 1.15),
    "potrf": (1.1, 1.3, 2.0),
    "posv": (1.1, 1.3, 2.0),
    "getrf": (1.25, 1.8, 4.0),
    "gesv": (1.25, 1.8, 4.0),
}
PEER_TARGET = 1.05
CYCLE_TARGETS = {6: 500, 12: 1500, 16: 3000, 32: 8000, 64: 20000}  # Of one float posv, by a warp or a block

ABSENT = "-"


@dataclass(frozen=True)
class Score:
    """A figure, and the most that it should be, or the least."""

    value: float
    target: float | None
    at_least: bool = False

    @property
    def missed(self) -> bool:
        if self.target is None or math.isclose(self.value, self.target):
            return False
        return self.value < self.target if self.at_least else self.value > self.target

    def cell(self) -> str:
        text = f"{self.value:,}" if isinstance(self.value, int) else figure(self.value)
        if self.target is None:
            return text
        return f"**{text}** ✗" if self.missed else f"{text} ✓"


def figure(value: float | None) -> str:
    """Three significant digits, or all the whole ones."""
    if value is None:
        return ABSENT
    return f"{value:,.{max(0, 2 - math.floor(math.log10(value)))}f}"


def spell(shape: Shape) -> str:
    return "x".join(map(str, shape))


def floor_target(op: str, shape: Shape) -> float | None:
    if op not in FLOOR_TARGETS or len(shape) != 1:
        return None
    return next((target for band, target in zip(SIZE_BANDS, FLOOR_TARGETS[op], strict=True) if shape[0] <= band), None)


def is_core(row: Timing) -> bool:
    """Whether the row is held both to the floor and to the vendor."""
    return row.op in FLOOR_TARGETS and row.type in REAL_TYPES


def over_floor(row: Timing) -> Score:
    return Score(row.ours_ns / row.floor_ns, floor_target(row.op, row.shape))


def over_peer(row: Timing) -> Score | None:
    return Score(row.ours_ns / row.peer_ns, PEER_TARGET if is_core(row) else None) if row.peer_ns else None


def cell(score: Score | None) -> str:
    return score.cell() if score else ABSENT


def best_cycles(rows: Sequence[Latency]) -> dict[tuple[str, str, Shape], Score]:
    """The fastest warp or block call of each problem."""
    best = {}
    for row in sorted(rows, key=lambda row: -row.cycles):
        if row.scope != "thread":
            has_target = (row.op, row.type, len(row.shape)) == ("posv", "f32", 1)
            target = CYCLE_TARGETS.get(row.shape[0]) if has_target else None
            best[row.op, row.type, row.shape] = Score(row.cycles, target)
    return dict(sorted(best.items()))


def ops_of(rows: Iterable[Timing]) -> list[str]:
    present = {row.op for row in rows}
    return [op for op in FLOOR_TARGETS if op in present] + sorted(present - FLOOR_TARGETS.keys())


def shapes_of(rows: Iterable[Timing | Latency]) -> list[Shape]:
    return sorted({row.shape for row in rows}, key=lambda shape: (len(shape), shape))


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join("| " + " | ".join(cells) + " |" for cells in [header, ["--:"] * len(header), *rows])


def targets() -> str:
    bands = [f"n ≤ {band}" for band in SIZE_BANDS]
    floors = table(["Time over the floor", *bands], [[op, *map(str, most)] for op, most in FLOOR_TARGETS.items()])
    cycles = ", ".join(f"{most:,} at n = {n}" for n, most in CYCLE_TARGETS.items())
    return (
        f"{floors}\n\nThose hold at a full batch. At every size and batch, they take at most {PEER_TARGET} times the "
        f"vendor's time.\n\nOne float posv in shared memory, by a warp or a block, takes at most these cycles: "
        f"{cycles}."
    )


def summary(full: Sequence[Timing], small: Sequence[Timing], latencies: Sequence[Latency]) -> str:
    """How many targets are met, and each one that is not."""

    def scored(rows: Sequence[Timing], against_floor: bool) -> list[tuple[str, Score]]:
        ordered = sorted(rows, key=lambda row: (row.op, row.type, row.shape, row.batch))
        scores = [(row, over_floor(row) if against_floor else over_peer(row)) for row in ordered]
        return [(f"{row.op} {row.type} {spell(row.shape)}, batch {row.batch:,}", it) for row, it in scores if it]

    best = best_cycles(latencies)
    kinds = {
        "Time over the floor": scored(full, against_floor=True),
        "Time over the vendor's, full batch": scored(full, against_floor=False),
        "Time over the vendor's, small batches": scored(small, against_floor=False),
        "Cycles": [(f"{op} {scalar} {spell(shape)}", score) for (op, scalar, shape), score in best.items()],
    }
    counts = []
    misses = []
    for kind, scores in kinds.items():
        judged = [(case, score) for case, score in scores if score.target is not None]
        missed = [[kind, case, score.cell(), f"{score.target:,}"] for case, score in judged if score.missed]
        counts.append([kind, str(len(judged)), str(len(judged) - len(missed))])
        misses += missed
    rows: list[Timing | Latency] = [*full, *small, *latencies]
    gpus = ", ".join(sorted({row.gpu for row in rows if row.gpu}))
    parts = [f"Measured on: {gpus}."] if gpus else []
    parts.append(table(["Target", "Cases measured", "Met"], counts))
    if misses:
        parts += ["The misses:", table(["Target", "Case", "Measured", "At most"], misses)]
    return "\n\n".join(parts)


def plot_name(op: str) -> str:
    return f"plots/{op}.svg"


def throughput(rows: Sequence[Timing]) -> str:
    parts = []
    for op in ops_of(rows):
        found = {(row.type, row.shape): row for row in rows if row.op == op}
        header = ["n"]
        for scalar in REAL_TYPES:
            header += [f"{scalar} ns", "floor", "vendor", "Dx", "÷ floor", "÷ vendor"]
        body = []
        for shape in shapes_of(found.values()):
            cells = [spell(shape)]
            for scalar in REAL_TYPES:
                if row := found.get((scalar, shape)):
                    times = (row.ours_ns, row.floor_ns, row.peer_ns, row.dx_ns)
                    cells += [*map(figure, times), over_floor(row).cell(), cell(over_peer(row))]
                else:
                    cells += [ABSENT] * 6
            body.append(cells)
        parts += [
            f"### {op}",
            f"The vendor's call is {', '.join(sorted({row.peer for row in found.values()} - {''}))}.",
        ]
        if op in ops_of(plottable(rows)):
            parts.append(f"![{op}: time over the floor, by size]({plot_name(op)})")
        parts.append(table(header, body))
    return "\n\n".join(parts)


def plottable(rows: Sequence[Timing]) -> list[Timing]:
    return sorted((row for row in rows if len(row.shape) == 1), key=lambda row: row.shape)


def small_batches(rows: Sequence[Timing]) -> str:
    parts = []
    for op in ops_of(rows):
        mine = [row for row in rows if row.op == op]
        cells = {
            (row.shape, row.type, row.batch): f"{figure(row.ours_ns * row.batch / 1000)} ({cell(over_peer(row))})"
            for row in mine
        }
        columns = sorted({(row.type, row.batch) for row in mine})
        header = ["n", *(f"{scalar}, batch {batch:,}" for scalar, batch in columns)]
        body = [[spell(shape), *(cells.get((shape, *each), ABSENT) for each in columns)] for shape in shapes_of(mine)]
        parts += [f"### {op}, small batches", table(header, body)]
    return "\n\n".join(parts)


def run_time_sizes(rows: Sequence[Timing]) -> str:
    body = (
        [
            row.op,
            row.type,
            spell(row.shape),
            *map(figure, (row.ours_ns, row.floor_ns, row.peer_ns, row.peer_ns and row.ours_ns / row.peer_ns)),
        ]
        for row in rows
    )
    return table(["op", "type", "n", "ns", "floor", "vendor", "÷ vendor"], body)


def latency(rows: Sequence[Latency]) -> str:
    best = best_cycles(rows)
    cycles = {(row.op, row.type, row.shape, row.scope): f"{row.cycles:,}" for row in rows}
    peers = {(row.op, row.type, row.shape): f"{row.dx_cycles:,}" if row.dx_cycles else ABSENT for row in rows}
    body = []
    for (op, scalar, shape), peer in sorted(peers.items()):
        score = best.get((op, scalar, shape))
        by_scope = [cycles.get((op, scalar, shape, scope), ABSENT) for scope in SCOPES]
        body.append([op, scalar, spell(shape), *by_scope, cell(score), peer])
    return table(["op", "type", "n", *(f"`{scope}`" for scope in SCOPES), "Best warp or block", "Dx"], body)
