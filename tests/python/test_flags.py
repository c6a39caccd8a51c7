"""Exported programs store an operation's flags as a number, so each bit must keep its meaning. These tests spell it."""

import numpy as np
import pytest
import scipy.linalg
from framework_cases import dominant, gaussian
from numpy.testing import assert_allclose

from smalti import _core, _flags, linalg
from smalti.linalg import _spectral


def run(name, flags, *arrays):
    return _core.call(name, arrays, flags, -1.0, True)


def test_python_names_these_bits():
    named = {name: value for name, value in vars(_flags).items() if name.isupper()}
    by_bit = ["UPPER", "TRANSPOSE", "CONJUGATE", "UNIT_DIAGONAL", "COMPLETE", "LEFT", "HERMITIAN"]
    assert named == {name: 1 << bit for bit, name in enumerate(by_bit)}


@pytest.mark.parametrize(
    ("flags", "options"),
    [(0, {}), (1, {"lower": False}), (2, {"trans": "T"}), (2 | 4, {"trans": "C"}), (8, {"unit_diagonal": True})],
)
def test_the_module_reads_the_bits_of_a_triangle(flags, options):
    a, b = dominant(3, 3, dtype=np.complex128), gaussian(3, 2, dtype=np.complex128)
    expected = scipy.linalg.solve_triangular(a, b, **{"lower": True, **options})
    assert_allclose(run("solve_triangular", flags, a, b)[0], expected)


def test_the_module_reads_the_bits_of_a_decomposition():
    tall, square = gaussian(4, 2), dominant(3, 3)
    assert [run("qr", flags, tall)[0].shape for flags in (0, 16)] == [(4, 2), (4, 4)]
    assert_allclose(run("polar", 32, square)[1], scipy.linalg.polar(square, "left")[1])
    assert_allclose(run("svdvals", 64, square)[0], np.linalg.svd(square, compute_uv=False, hermitian=True))


@pytest.mark.parametrize("svd", [linalg.svd, linalg.svd_ex])
def test_svd_passes_the_bits_of_its_options(svd, monkeypatch):
    passed = []
    monkeypatch.setattr(_spectral, "call", lambda name, arrays, flags, check: passed.append((name, flags)) or (0, 0))
    for hermitian in (False, np.True_):
        svd(None, full_matrices=False, hermitian=hermitian)
        svd(None, hermitian=hermitian)
        svd(None, compute_uv=False, hermitian=hermitian)
    assert passed == [("svd", 0), ("svd", 16), ("svdvals", 0), ("svd", 64), ("svd", 80), ("svdvals", 64)]
