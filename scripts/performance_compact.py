"""The tables that have sizes across: routines with a target of their own kind, and those with none."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from performance_results import REAL_TYPES, TYPES, Timing
from performance_tables import ABSENT, Score, figure, is_core, plot_name, table

Case = tuple[str, str, int]  # The operation, the type and the size
Results = Mapping[Case, Timing]

# Nanoseconds of GLASS's best native float call, from a run of its own on an H100. docs/performance.md has the details.
GLASS = {("syev", "f32", n): ns for n, ns in {6: 7.3, 12: 28.6, 16: 76.9, 32: 1725, 64: 13710}.items()}

JUDGED_TYPE = "f32"
OTHER_SIZES = (4, 8, 16, 32, 64, 128)


@dataclass(frozen=True)
class Measure:
    """A figure that follows from a row, unless the results lack something that it needs."""

    label: str
    of: Callable[[Timing, Results], float | None]
    at_least: bool = False


def fastest_peer(row: Timing) -> float | None:
    return min((ns for ns in (row.peer_ns, GLASS.get((row.op, row.type, row.shape[0]))) if ns), default=None)


def speed_up(row: Timing, _: Results) -> float | None:
    peer = fastest_peer(row)
    return peer / row.ours_ns if peer else None


def over(label: str, other: Callable[[Timing], Case]) -> Measure:
    return Measure(label, lambda row, found: row.ours_ns / found[other(row)].ours_ns if other(row) in found else None)


def over_routine(op: str) -> Measure:
    return over(f"÷ {op}", lambda row: (op, row.type, row.shape[0]))


TIME = Measure("ns", lambda row, _: row.ours_ns)
VENDOR = Measure("vendor", lambda row, _: row.peer_ns)
DX = Measure("Dx", lambda row, _: row.dx_ns)
RECORDED = Measure("GLASS", lambda row, _: GLASS.get((row.op, row.type, row.shape[0])))
OVER_FLOOR = Measure("÷ floor", lambda row, _: row.ours_ns / row.floor_ns)
SPEED_UP = Measure("speed-up", speed_up, at_least=True)
OVER_32 = over("÷ n = 32", lambda row: (row.op, row.type, 32))


@dataclass(frozen=True)
class Target:
    op: str
    measure: Measure
    bound: float
    smallest: int = 3
    largest: int = 128

    def covers(self, row: Timing) -> bool:
        return (row.op, row.type) == (self.op, JUDGED_TYPE) and self.smallest <= row.shape[0] <= self.largest

    def wording(self) -> list[str]:
        sizes = str(self.smallest) if self.smallest == self.largest else f"{self.smallest} to {self.largest}"
        return [self.op, sizes, f"{self.measure.label} {'≥' if self.measure.at_least else '≤'} {self.bound}"]


TARGETS = (
    Target("syev", SPEED_UP, 3, 6, 64),
    Target("gesvd", SPEED_UP, 8, 6, 32),
    Target("gesvd", OVER_32, 10, 64, 64),
    Target("geqrf", SPEED_UP, 3, 6, 64),
    Target("inverse", SPEED_UP, 3, 6, 32),
    Target("eig3", TIME, 0.05, 3, 3),
    Target("svd3", TIME, 0.1, 3, 3),
    *(Target(op, OVER_FLOOR, 1.15) for op in ("dot", "gemv", "trsv", "syrk", "syr2k", "softmax")),
    Target("ldlt_unpivoted", over_routine("potrf"), 1.2),
    Target("ldlt_solve_unpivoted", over_routine("potrs"), 1.2),
    Target("ldlt", over_routine("getrf"), 1.5),
    Target("ldlt_solve", over_routine("getrs"), 1.5),
)
PLOTTED = ("syev", "gesvd", "geqrf", "inverse")
ONE_SIZE = ("eig2", "eig3", "svd2", "svd3", "closest_rotation")


def by_case(rows: Sequence[Timing]) -> dict[Case, Timing]:
    return {(row.op, row.type, row.shape[0]): row for row in rows if len(row.shape) == 1}


def target_for(row: Timing, measure: Measure) -> Target | None:
    return next((target for target in TARGETS if target.measure is measure and target.covers(row)), None)


def score(row: Timing | None, measure: Measure, found: Results) -> Score | None:
    if row is None or (value := measure.of(row, found)) is None:
        return None
    target = target_for(row, measure)
    return Score(float(value), target.bound if target else None, measure.at_least)


def cell(row: Timing | None, measure: Measure, found: Results) -> str:
    scored = score(row, measure, found)
    return scored.cell() if scored else ABSENT


def summary(found: Results) -> str:
    body = []
    for target in TARGETS:
        scores = {row.shape[0]: score(row, target.measure, found) for row in found.values() if target.covers(row)}
        missed = {n: scored.missed for n, scored in sorted(scores.items()) if scored}
        sizes = ", ".join(str(n) for n in missed if missed[n])
        body.append([*target.wording(), str(len(missed)), str(list(missed.values()).count(False)), sizes or ABSENT])
    return table(["Routine", "n", "Target in float", "Sizes measured", "Met", "Missed at n"], body)


def vendor_calls(rows: Sequence[Timing]) -> str:
    sizes: dict[str, list[str]] = {}
    for scalar in REAL_TYPES:
        for peer in sorted({row.peer for row in rows if row.type == scalar and row.peer_ns}):
            won = sorted(row.shape[0] for row in rows if (row.type, row.peer) == (scalar, peer))
            sizes.setdefault(peer, []).append(f"{scalar} at {', '.join(map(str, won))}")
    if len(sizes) < 2:
        return f"The vendor's call is {next(iter(sizes))}." if sizes else "There is no vendor's call."
    return "\n".join(["The vendor's fastest call is:\n", *(f"- {peer}: {'; '.join(at)}" for peer, at in sizes.items())])


def with_targets(found: Results) -> str:
    parts = []
    for op in dict.fromkeys(target.op for target in TARGETS if target.op not in ONE_SIZE):
        rows = [row for row in found.values() if row.op == op and row.type in REAL_TYPES]
        if not rows:
            continue
        sizes = sorted({row.shape[0] for row in rows})
        body = []
        for scalar in REAL_TYPES:
            for measure in (TIME, VENDOR, DX, RECORDED, *(target.measure for target in TARGETS if target.op == op)):
                cells = [cell(found.get((op, scalar, n)), measure, found) for n in sizes]
                if set(cells) != {ABSENT}:
                    body.append([f"{scalar} {measure.label}", *cells])
        parts += [f"### {op}", vendor_calls(rows)]
        if op in PLOTTED:
            parts.append(f"![{op}: time, by size]({plot_name(op)})")
        parts.append(table(["n", *map(str, sizes)], body))
    return "\n\n".join(parts)


def one_size(found: Results) -> str:
    measures = (TIME, OVER_FLOOR, VENDOR, SPEED_UP)
    body = [
        [row.op, row.type, *(cell(row, measure, found) for measure in measures), row.peer or ABSENT]
        for row in found.values()
        if row.op in ONE_SIZE
    ]
    return table(["op", "type", *(measure.label for measure in measures), "Vendor's call"], body) if body else ""


def others(found: Results) -> str:
    def is_shown_elsewhere(row: Timing) -> bool:
        has_target = row.type in REAL_TYPES and any(target.op == row.op for target in TARGETS)
        return has_target or is_core(row) or row.op in ONE_SIZE

    def time_and_speed_up(row: Timing | None) -> str:
        if row is None:
            return ABSENT
        return figure(row.ours_ns) + (f" ({figure(row.peer_ns / row.ours_ns)})" if row.peer_ns else "")

    kinds = dict.fromkeys((row.op, row.type) for row in found.values() if not is_shown_elsewhere(row))
    body = [
        [op, scalar, *(time_and_speed_up(found.get((op, scalar, n))) for n in OTHER_SIZES)]
        for op, scalar in sorted(kinds, key=lambda kind: (kind[0], TYPES.index(kind[1])))
    ]
    return table(["op", "type", *(f"n = {n}" for n in OTHER_SIZES)], body) if body else ""
