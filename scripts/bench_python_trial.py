"""One timing of one library, on problems whose answers it then checks. scripts/bench_python.py calls it in a worker."""

import statistics
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from bench_python_libraries import LIBRARIES, Library

DISTINCT = 1021  # Problems, which a batch repeats. A prime, so that no two warps have the same ones.
CHECKED = 32  # Items, from the first to the last
SAMPLING_SECONDS = 0.05
MOST_SAMPLES = 50
HOST_SAMPLES = 100
TOLERANCE = 30  # Times n eps

_library: Library


class Trial(NamedTuple):
    items: int
    calls: int
    seconds: float
    is_right: bool
    host_seconds: float | None


def start(name: str, device: str) -> tuple[str, str]:
    """Returns the library's version and the device's name."""
    global _library  # noqa: PLW0603
    _library = LIBRARIES[name](device)
    return _library.version, _library.device_name


def probe() -> None:
    """Fails if an earlier fault has spoilt the process's CUDA context."""
    _library.download(_library.upload(np.zeros(1, np.float32)), [0])


def prepare(problems: Sequence[tuple[str, int, int]]) -> None:
    """Has Smalti compile its kernels side by side."""

    def run(op: str, n: int, count: int) -> None:
        _library.wait(_library.calls[op](*map(_library.upload, inputs(op, n, count))))

    with ThreadPoolExecutor() as threads:
        list(threads.map(run, *zip(*problems, strict=True)))


@cache
def _distinct(n: int, columns: int, *, is_definite: bool) -> Any:
    a = np.random.default_rng([n, columns]).standard_normal((DISTINCT, n, columns), np.float32)
    return a @ a.mT / n + np.eye(n, dtype=np.float32) if is_definite else a


@lru_cache(maxsize=24)
def _batch(count: int, n: int, columns: int, *, is_definite: bool = False) -> Any:
    return np.resize(_distinct(n, columns, is_definite=is_definite), (count, n, columns))


def inputs(op: str, n: int, count: int) -> list[Any]:
    a = _batch(count, n, n, is_definite=op in ("cholesky", "eigh"))
    return [a, _batch(count, n, 1)] if op == "solve" else [a]


def error_of(op: str, given: Sequence[Any], results: Sequence[Any]) -> float:
    """The largest backward error, or loss of orthogonality or of form."""
    a, first = given[0].astype(np.float64), results[0].astype(np.float64)
    identity = np.eye(a.shape[-1])

    def norm(x: Any) -> Any:
        return np.linalg.norm(x, axis=(-2, -1))

    if op in ("solve", "inv"):
        return float(np.max(norm(a @ first - (given[1] if op == "solve" else identity)) / (norm(a) * norm(first))))
    if op == "cholesky":
        product, orthogonal = np.tril(first) @ first.mT, []
    elif op == "qr":
        product, orthogonal = first @ np.triu(results[1]), [first]
    elif op == "eigh":
        product, orthogonal = results[1] * np.sort(first)[:, None] @ results[1].mT, [results[1]]
    else:
        product, orthogonal = first * -np.sort(-abs(results[1]))[:, None] @ results[2], [first, results[2]]
    return float(np.max([norm(product - a) / norm(a), *(norm(q.mT @ q - identity) for q in orthogonal)]))


def trial(op: str, n: int, items: int, calls: int) -> Trial:
    """Times `calls` calls, on an equal share of the items each, until their results are ready."""
    count = items // calls
    given = inputs(op, n, count)
    arrays = [_library.upload(each) for each in given]
    _library.wait(arrays)
    call = _library.calls[op]
    samples: list[float] = []
    while len(samples) < 2 or (sum(samples[1:]) < SAMPLING_SECONDS and len(samples) <= MOST_SAMPLES):
        results: Any = None  # The last sample's are freed before the clock starts.
        begin = time.perf_counter()
        for _ in range(calls):
            results = call(*arrays)
        _library.wait(results)
        samples.append(time.perf_counter() - begin)
    samples.remove(max(samples))  # The warm-up
    seconds = statistics.median_low(samples)
    host_seconds = _host_seconds(op, arrays)

    places = np.linspace(0, count - 1, CHECKED).astype(int).tolist()
    found = [_library.download(each, places) for each in (results if isinstance(results, tuple) else (results,))]
    is_right = error_of(op, [each[places] for each in given], found) <= TOLERANCE * n * np.finfo(np.float32).eps
    return Trial(items, calls, seconds, bool(is_right), host_seconds)


def _host_seconds(op: str, arrays: Sequence[Any]) -> float | None:
    """Of a call that never waits, in a burst too short to fill the GPU's queue. It includes freeing the results."""
    call = _library.asynchronous_calls.get(op)
    if call is None:
        return None
    samples = []
    for _ in range(HOST_SAMPLES):
        begin = time.perf_counter()
        call(*arrays)
        samples.append(time.perf_counter() - begin)
    _library.wait(arrays)
    return statistics.median(samples)
