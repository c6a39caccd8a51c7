"""Reads the CSV files of `smalti bench`, also after an editor or a spreadsheet has saved them again."""

import csv
import io
import math
import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

FORMAT_VERSIONS = (1, 2, 3)
REAL_TYPES = ("f32", "f64")
TYPES = (*REAL_TYPES, "c32", "c64")
SCOPES = ("thread", "warp", "block", "block<128>")

Shape = tuple[int, ...]


class InputError(Exception):
    """A fault in an input file, with its place."""


@dataclass(frozen=True)
class Timing:
    op: str
    type: str
    shape: Shape
    batch: int
    ours_ns: float
    floor_ns: float
    peer: str
    peer_ns: float | None
    gpu: str
    dx_ns: float | None
    is_static: bool


@dataclass(frozen=True)
class Latency:
    op: str
    type: str
    shape: Shape
    scope: str
    cycles: int
    gpu: str
    dx_cycles: int | None


@dataclass(frozen=True)
class Line:
    """One row, whose fields are checked as they are read."""

    place: str
    fields: dict[str, str]

    def fault(self, column: str, wanted: str) -> InputError:
        return InputError(f"{self.place}: {column} is {self.fields[column]!r}, but must be {wanted}.")

    def word(self, column: str, pattern: str, wanted: str) -> str:
        text = self.fields[column].lower()
        if not re.fullmatch(pattern, text):
            raise self.fault(column, wanted)
        return text

    def choice(self, column: str, choices: tuple[str, ...]) -> str:
        return self.word(column, "|".join(choices), "one of " + ", ".join(choices))

    def count(self, column: str) -> int:
        # 8.000 is left out: it may be eight or eight thousand.
        return int(self.word(column, r"0*[1-9]\d*(\.00?)?", "a positive whole number, in digits alone").split(".")[0])

    def time(self, column: str) -> float:
        wanted = "a positive number with a decimal point and no separators, such as 1234.5"
        value = float(self.word(column, r"\+?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", wanted))
        if not 0 < value < math.inf:
            raise self.fault(column, wanted)
        return value

    def problem(self) -> tuple[str, str, Shape]:
        op = self.word("op", r"[a-z][a-z0-9_]*", "a routine's name")
        shape = self.word("shape", r"[1-9]\d*(\.00?|(x[1-9]\d*)*)", "a size such as 16 or 64x32x8")
        return op, self.choice("type", TYPES), tuple(int(extent) for extent in shape.split(".")[0].split("x"))

    def text(self, column: str) -> str:
        return " ".join(self.fields.get(column, "").split())

    def has_dx(self, column: str) -> bool:
        """Formats 1 and 2 lack the column."""
        return column in self.fields and bool(self.text("dx") or self.text(column))


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: byte {error.start} is not UTF-8. Save the file as UTF-8.") from error


def split_rows(path: Path, text: str, delimiter: str) -> list[tuple[str, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [(f"{path}:{reader.line_num}", [field.strip() for field in row]) for row in reader]
    except csv.Error as error:
        raise InputError(f"{path}:{reader.line_num}: {error}.") from error
    return [(place, row) for place, row in rows if any(row) and not row[0].startswith("#")]


def read_lines(path: Path, columns: tuple[str, ...]) -> list[Line]:
    """The rows under the header, which is the first line to name the column `op`."""
    text = read_text(path)
    for delimiter in ",;\t":
        rows = split_rows(path, text, delimiter)
        for index, (place, row) in enumerate(rows):
            header = [name.lower() for name in row]
            if "op" not in header:
                continue
            for column in columns:
                if header.count(column) != 1:
                    raise InputError(f"{place}: the header must name the column {column} once.")
            if index + 1 == len(rows):
                raise InputError(f"{place}: no results follow the header.")
            return [checked_line(header, *each) for each in rows[index + 1 :]]
    raise InputError(f"{path}: no line is a header with the columns {','.join(columns)}.")


def checked_line(header: list[str], place: str, row: list[str]) -> Line:
    if any(header[len(row) :]) or any(row[len(header) :]):
        raise InputError(f"{place}: the row has {len(row)} fields, and the header has {len(header)}.")
    line = Line(place, dict(zip(header, row, strict=False)))
    if "format" in header and line.count("format") not in FORMAT_VERSIONS:
        raise line.fault("format", f"at most {max(FORMAT_VERSIONS)} for this script")
    return line


Result = TypeVar("Result")


def distinct(lines: list[Line], parse: Callable[[Line], Result], key: Callable[[Result], Hashable]) -> list[Result]:
    seen: dict[Hashable, str] = {}
    results = [parse(line) for line in lines]
    for line, result in zip(lines, results, strict=True):
        if seen.setdefault(key(result), line.place) != line.place:
            raise InputError(f"{line.place}: the same case is at {seen[key(result)]}. Keep one of them.")
    return results


def read_timings(path: Path, *, by_batch: bool) -> list[Timing]:
    """Without `by_batch`, a size may have only one batch."""

    def parse(line: Line) -> Timing:
        ours, floor = line.time("ours_ns"), line.time("floor_ns")
        peer = line.time("peer_ns") if line.text("peer") or line.text("peer_ns") else None
        dx = line.time("dx_ns") if line.has_dx("dx_ns") else None
        is_static = line.text("path").lower() != "run-time"
        batch, gpu = line.count("batch"), line.text("gpu")
        return Timing(*line.problem(), batch, ours, floor, line.text("peer"), peer, gpu, dx, is_static)

    lines = read_lines(path, ("op", "type", "shape", "batch", "ours_ns", "floor_ns", "peer", "peer_ns"))
    return distinct(lines, parse, lambda row: (row.op, row.type, row.shape, by_batch and row.batch))


def read_latencies(path: Path) -> list[Latency]:
    def parse(line: Line) -> Latency:
        dx = line.count("dx_cycles") if line.has_dx("dx_cycles") else None
        return Latency(*line.problem(), line.choice("scope", SCOPES), line.count("cycles"), line.text("gpu"), dx)

    lines = read_lines(path, ("op", "type", "shape", "scope", "cycles"))
    return distinct(lines, parse, lambda row: (row.op, row.type, row.shape, row.scope))
