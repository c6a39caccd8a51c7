"""Smalti against cuBLASDx and cuSOLVERDx, in geometric means."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import geometric_mean

from performance_results import REAL_TYPES, Latency, Timing
from performance_tables import ABSENT, Score, figure, table

BANDS = {"n ≤ 32": (range(1, 33), 1.5), "32 < n ≤ 64": (range(33, 65), 1.0)}  # The sizes, and the least speed-up
SPECTRAL = ("syev", "gesvd")


@dataclass(frozen=True)
class SpeedUp:
    """The peer's time over Smalti's."""

    op: str
    type: str
    n: int
    value: float
    is_static: bool = True


def of_throughput(rows: Sequence[Timing]) -> list[SpeedUp]:
    return [
        SpeedUp(row.op, row.type, row.shape[0], row.dx_ns / row.ours_ns, row.is_static)
        for row in rows
        if row.dx_ns and len(row.shape) == 1
    ]


def of_latency(rows: Sequence[Latency]) -> list[SpeedUp]:
    """Smalti's best scope counts, as the peer's best variant does."""
    best = {
        (row.op, row.type, row.shape): SpeedUp(row.op, row.type, row.shape[0], row.dx_cycles / row.cycles)
        for row in sorted(rows, key=lambda row: -row.cycles)
        if row.dx_cycles and len(row.shape) == 1
    }
    return list(best.values())


def means(cases: Sequence[SpeedUp], *, judged: bool) -> list[str]:
    cells = []
    for sizes, target in BANDS.values():
        for types in (*((scalar,) for scalar in REAL_TYPES), REAL_TYPES):
            values = [case.value for case in cases if case.n in sizes and case.type in types]
            bound = target if judged and types == REAL_TYPES else None
            cells.append(Score(geometric_mean(values), bound, at_least=True).cell() if values else ABSENT)
    return cells


def comparison(measured: Sequence[SpeedUp]) -> str:
    cases = [case for case in measured if any(case.n in sizes for sizes, _ in BANDS.values())]
    if not cases:
        return ""
    groups = {op: [case for case in cases if case.op == op] for op in sorted({case.op for case in cases})}
    totals = {"All": cases}
    if 0 < len(others := [case for case in cases if case.op not in SPECTRAL]) < len(cases):
        totals = {f"All but {' and '.join(SPECTRAL)}": others, **totals}
    body = []
    for name, group in (groups | totals).items():
        least = min(group, key=lambda case: case.value)
        where = f"{least.op + ' ' if name in totals else ''}{least.type} {least.n}"
        is_marked = name in groups and not all(case.is_static for case in group)
        label = f"{name} (run-time sizes)" if is_marked else name
        body.append([label, *means(group, judged=name in totals), f"{figure(least.value)} at {where}"])
    columns = [f"{band}, {scalar}" for band in BANDS for scalar in (*REAL_TYPES, "both")]
    sizes = ", ".join(map(str, sorted({case.n for case in cases})))
    return f"At n = {sizes}.\n\n{table(['Routine', *columns, 'Least'], body)}"
