#!/usr/bin/env python3
"""Redraws the tables and plots of docs/performance.md, and of the pages beside it, from `smalti bench`'s results."""

import argparse
import hashlib
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import performance_blas as blas
import performance_compact as compact
import performance_dx as dx
import performance_gemm as gemm
import performance_python as python
import performance_structured as structured
import performance_tables as tables
from performance_results import REAL_TYPES, InputError, Timing, read_latencies, read_text, read_timings

ROOT = Path(__file__).resolve().parent.parent
BATCHED_RESULTS = ("throughput.csv", "small_batches.csv", "latency.csv", "run_time_sizes.csv")
# NAME.csv gives the parts of NAME_performance.md.
OWN_PAGES: dict[str, Callable[[Path], dict[str, str]]] = {
    "blas": lambda path: blas.parts(blas.read_results(path)),
    "gemm": lambda path: gemm.parts(gemm.read_results(path)),
    "python": lambda path: python.parts(python.read_results(path)),
    "structured": lambda path: structured.parts(read_timings(path, by_batch=True)),
}


def replace_part(page: Path, text: str, name: str, body: str) -> str:
    begin, end = f"<!-- begin {name} -->", f"<!-- end {name} -->"
    if text.count(begin) != 1 or text.count(end) != 1 or text.index(begin) > text.index(end):
        raise InputError(f"{page}: it needs one {begin}, followed by one {end}.")
    return f"{text[: text.index(begin)]}{begin}\n\n{body}\n\n{text[text.index(end) :]}"


def stamp(rows: Sequence[Timing]) -> str:
    """Ends a plot and names its data, so that a stale plot shows without matplotlib."""
    points = sorted(
        (row.type, row.shape, row.ours_ns, row.floor_ns, row.peer_ns, tables.floor_target(row.op, row.shape))
        for row in rows
    )
    return f"<!-- data {hashlib.sha256(repr(points).encode()).hexdigest()[:16]} -->\n"


def write(path: Path, text: str) -> None:
    """Replaces the file in one step, so that an interruption cannot cost the page its prose."""
    path.parent.mkdir(exist_ok=True)
    draft = path.with_name(path.name + ".partial")
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)


def update(results: Path, page: Path, *, check: bool) -> list[Path]:
    """Redraws everything, or with `check` only returns the stale files."""
    if results.exists() and not results.is_dir():
        raise InputError(f"{results}: --results takes the directory that holds the CSV files.")
    paths = [results / name for name in BATCHED_RESULTS]
    full = read_timings(paths[0], by_batch=False) if paths[0].exists() else []
    small = read_timings(paths[1], by_batch=True) if paths[1].exists() else []
    latencies = read_latencies(paths[2]) if paths[2].exists() else []
    general = read_timings(paths[3], by_batch=False) if paths[3].exists() else []
    if not (full or small or latencies or general):
        raise InputError(f"{results}: it holds none of {', '.join(path.name for path in paths)}.")

    absent = "Not measured."
    core = [row for row in full if tables.is_core(row)]
    found = compact.by_case(full)
    parts = {
        "targets": tables.targets(),
        "summary": tables.summary(core, small, latencies),
        "own targets": compact.summary(found),
        "dx throughput": dx.comparison(dx.of_throughput(full)) or absent,
        "dx latency": dx.comparison(dx.of_latency(latencies)) or absent,
        "throughput": tables.throughput(core) or absent,
        "with targets": compact.with_targets(found) or absent,
        "one size": compact.one_size(found) or absent,
        "others": compact.others(found) or absent,
        "small batches": tables.small_batches(small) if small else absent,
        "run-time sizes": tables.run_time_sizes(general) if general else absent,
        "latency": tables.latency(latencies) if latencies else absent,
    }
    old = new = read_text(page)
    for name, body in parts.items():
        new = replace_part(page, new, name, body)
    points = tables.plottable([*core, *(row for row in full if row.op in compact.PLOTTED and row.type in REAL_TYPES)])
    plots = {
        page.parent / tables.plot_name(op): [row for row in points if row.op == op] for op in tables.ops_of(points)
    }

    if check:
        stale = [path for path, rows in plots.items() if not (path.exists() and read_text(path).endswith(stamp(rows)))]
        return stale if new == old else [page, *stale]
    for path, rows in plots.items():
        from performance_plots import draw  # Imported late, since --check needs no matplotlib.

        write(path, draw(rows[0].op, rows) + stamp(rows))
    write(page, new)
    return []


def update_parts(parts: dict[str, str], page: Path, *, check: bool) -> list[Path]:
    old = new = read_text(page)
    for name, body in parts.items():
        new = replace_part(page, new, name, body)
    if check:
        return [] if new == old else [page]
    write(page, new)
    return []


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", type=Path, default=ROOT / "bench/results/h100", help="the directory of CSV files")
    parser.add_argument("--page", type=Path, default=ROOT / "docs/performance.md", help="the page, beside the others")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a table or a plot is stale")
    options = parser.parse_args()
    present = [name for name in OWN_PAGES if (options.results / f"{name}.csv").exists()]
    # This page also says when it has no results.
    unmeasured = ["blas"] if "blas" not in present and options.page.with_name("blas_performance.md").exists() else []
    stale = []
    try:
        for name in present + unmeasured:
            parts = OWN_PAGES[name](options.results / f"{name}.csv")
            stale += update_parts(parts, options.page.with_name(f"{name}_performance.md"), check=options.check)
        if not present or any((options.results / name).exists() for name in BATCHED_RESULTS):
            stale += update(options.results, options.page, check=options.check)
    except (InputError, OSError, ImportError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    for path in stale:
        print(f"{path} is stale. Run scripts/performance.py.", file=sys.stderr)
    return 1 if stale else 0


if __name__ == "__main__":
    sys.exit(main())
