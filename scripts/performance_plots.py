"""Draws the plots. The same results and the same matplotlib give the same bytes."""

import io
from collections.abc import Sequence

import matplotlib.style
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator, StrMethodFormatter
from performance_results import TYPES, Timing
from performance_tables import floor_target

SETTINGS = {"svg.hashsalt": "smalti", "svg.fonttype": "none", "axes.spines.top": False, "axes.spines.right": False}


def draw(op: str, rows: Sequence[Timing]) -> str:
    """The SVG of one routine's time over the floor. The rows have square shapes, in ascending order."""
    with matplotlib.style.context(["default", SETTINGS]):
        figure = Figure(figsize=(10, 3.6))
        figure.subplots_adjust(left=0.07, right=0.99, bottom=0.14, top=0.9, wspace=0.06)
        types = [scalar for scalar in TYPES if any(row.type == scalar for row in rows)]
        panels = figure.subplots(1, len(types), sharey=True, squeeze=False)[0]
        for panel, scalar in zip(panels, types, strict=True):
            mine = [row for row in rows if row.type == scalar]
            sizes = [row.shape[0] for row in mine]
            panel.loglog(sizes, [row.ours_ns / row.floor_ns for row in mine], "o-", color="#0072b2", label="Smalti")
            panel.loglog(sizes, [row.peer_ns / row.floor_ns for row in mine], "s-", color="#d55e00", label="Vendor")
            targets = {n: target for n in sizes if (target := floor_target(op, (n,)))}
            if targets:
                panel.plot(list(targets), list(targets.values()), "k_", markersize=12, label="Target")
            panel.axhline(1, color="grey", linestyle=":", label="Floor")
            panel.set_xticks(sizes, [str(n) for n in sizes], fontsize=8, rotation=90)
            panel.xaxis.set_minor_locator(NullLocator())
            panel.set_yscale("log", base=2)
            panel.yaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
            panel.set(title=f"{op}, {scalar}", xlabel="n")
        panels[0].set_ylabel("Time over the floor")
        panels[-1].legend(frameon=False)
        svg = io.StringIO()
        figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return svg.getvalue()
