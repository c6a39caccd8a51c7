"""Draws the plots. The same results and the same matplotlib give the same bytes."""

import io
from collections.abc import Sequence

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator, StrMethodFormatter
from performance_compact import GLASS, PLOTTED, SPEED_UP, fastest_peer, target_for
from performance_results import REAL_TYPES, Timing
from performance_tables import floor_target

SETTINGS = {"svg.hashsalt": "smalti", "svg.fonttype": "none", "axes.spines.top": False, "axes.spines.right": False}


def draw_sides(panel: Axes, rows: Sequence[Timing], units: Sequence[float]) -> None:
    ours = {row.shape[0]: row.ours_ns / unit for row, unit in zip(rows, units, strict=True)}
    theirs = {row.shape[0]: row.peer_ns / unit for row, unit in zip(rows, units, strict=True) if row.peer_ns}
    panel.loglog(list(ours), list(ours.values()), "o-", color="#0072b2", label="Smalti")
    if theirs:
        panel.loglog(list(theirs), list(theirs.values()), "s-", color="#d55e00", label="Vendor")


def draw_targets(panel: Axes, targets: dict[int, float]) -> None:
    if targets:
        panel.plot(list(targets), list(targets.values()), "k_", markersize=12, label="Target")


def draw_over_floor(panel: Axes, rows: Sequence[Timing]) -> None:
    draw_sides(panel, rows, [row.floor_ns for row in rows])
    draw_targets(panel, {row.shape[0]: target for row in rows if (target := floor_target(row.op, row.shape))})
    panel.axhline(1, color="grey", linestyle=":", label="Floor")
    panel.set_yscale("log", base=2)


def draw_times(panel: Axes, rows: Sequence[Timing]) -> None:
    draw_sides(panel, rows, [1] * len(rows))
    if glass := {n: ns for (op, scalar, n), ns in GLASS.items() if (op, scalar) == (rows[0].op, rows[0].type)}:
        panel.plot(list(glass), list(glass.values()), "^", color="#009e73", label="GLASS")
    judged = [(row.shape[0], fastest_peer(row), target_for(row, SPEED_UP)) for row in rows]
    draw_targets(panel, {n: peer / target.bound for n, peer, target in judged if peer and target})
    panel.plot([row.shape[0] for row in rows], [row.floor_ns for row in rows], ":", color="grey", label="Floor")


def draw(op: str, rows: Sequence[Timing]) -> str:
    """The SVG of one routine's time, or its time over the floor. The rows have square shapes, in ascending order."""
    in_ns = op in PLOTTED
    with matplotlib.style.context(["default", SETTINGS]):
        figure = Figure(figsize=(10, 3.6))
        figure.subplots_adjust(left=0.09 if in_ns else 0.07, right=0.99, bottom=0.14, top=0.9, wspace=0.06)
        types = [scalar for scalar in REAL_TYPES if any(row.type == scalar for row in rows)]
        panels = figure.subplots(1, len(types), sharey=True, squeeze=False)[0]
        for panel, scalar in zip(panels, types, strict=True):
            mine = [row for row in rows if row.type == scalar]
            sizes = [row.shape[0] for row in mine]
            (draw_times if in_ns else draw_over_floor)(panel, mine)
            panel.set_xticks(sizes, [str(n) for n in sizes], fontsize=8, rotation=90)
            panel.xaxis.set_minor_locator(NullLocator())
            panel.yaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
            panel.set(title=f"{op}, {scalar}", xlabel="n")
        panels[0].set_ylabel("Nanoseconds per problem" if in_ns else "Time over the floor")
        panels[0 if in_ns else -1].legend(frameon=False)
        svg = io.StringIO()
        figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return svg.getvalue()
