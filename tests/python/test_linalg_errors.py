"""Failed items, and bad arguments."""

import pickle

import numpy as np
import pytest
from kinds import assert_close, definite, random

from smalti import LinAlgError, linalg

GOOD = definite((2, 3, 4, 4))
B = random((4, 2))


@pytest.mark.parametrize(
    ("name", "sides", "bad", "info", "words"),
    [
        ("cholesky", (), np.diag([1.0, 1, -1, 1]), 3, "not positive definite"),
        ("solve", (B,), np.diag([1.0, 0, 1, 1]), 2, "singular"),
        ("solve_triangular", (B,), np.diag([1.0, 1, 0, 0]), 3, "singular"),
        ("lu_factor", (), np.ones((4, 4)), 2, "singular"),
        ("inv", (), np.zeros((4, 4)), 1, "singular"),
        ("lstsq", (B,), np.nan, 1, "not finite"),
        ("eigh", (), np.inf, 1, "not finite"),
        ("eigvalsh", (), np.nan, 1, "not finite"),
        ("svd", (), np.nan, 1, "not finite"),
        ("polar", (), np.inf, 1, "not finite"),
    ],
)
def test_a_failed_item_is_named_and_harms_no_other(la, name, sides, bad, info, words):
    a = GOOD.copy()
    a[1, 0] = a[1, 2] = bad
    with pytest.raises(np.linalg.LinAlgError, match=rf"^{name}: the matrix at index \(1, 0\) .*{words}") as caught:
        getattr(la, name)(a, *sides)
    assert (type(caught.value), caught.value.index, caught.value.info) == (LinAlgError, (1, 0), info)

    results, unharmed = getattr(la, name + "_ex")(a, *sides), getattr(la, name + "_ex")(GOOD, *sides)
    assert (results.info.dtype, results.info.tolist()) == (np.int32, [[0, 0, 0], [info, 0, info]])
    assert not unharmed.info.any()
    for result, expected in zip(results, unharmed, strict=True):
        assert np.array_equal(result[results.info == 0], expected[results.info == 0])
    getattr(la, name)(GOOD, *sides)  # The failure is not remembered.


def test_an_index_is_as_long_as_the_batch():
    with pytest.raises(LinAlgError, match=r"^inv: the matrix is singular") as caught:
        linalg.inv(np.zeros((2, 2)))
    assert caught.value.index == ()
    with pytest.raises(LinAlgError, match="at index 1 is") as caught:
        linalg.inv(np.stack([np.eye(2), np.zeros((2, 2))]))
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (str(copy), copy.index, copy.info) == (str(caught.value), (1,), 1)


@pytest.mark.parametrize("pivot", [-1, 4, 2**31 - 1, -(2**31)])
def test_a_pivot_out_of_range_fails(la, pivot):
    lu, piv = linalg.lu_factor(GOOD[0])
    piv[2, 1] = pivot
    with pytest.raises(LinAlgError, match=r"index 2 .*piv"):
        la.lu_solve((lu, piv), B)
    x, info = la.lu_solve_ex((lu, piv), B)
    assert info.tolist() == [0, 0, -2]
    assert_close(x[:2], np.linalg.solve(GOOD[0, :2], B))


def test_a_unit_diagonal_is_never_singular(la):
    assert np.array_equal(la.solve_triangular(np.zeros((4, 4)), B, unit_diagonal=True), B)


A = GOOD[0]
PIV = np.zeros((3, 4), np.int32)


@pytest.mark.parametrize(
    ("name", "arguments", "error", "message"),
    [
        ("cholesky", (np.ones((4, 3)),), ValueError, r"a has shape \(4, 3\), and its last two axes must be equal"),
        ("svd", (np.ones(4), True, False), ValueError, r"a has shape \(4,\), and needs at least two axes"),
        ("qr", (np.ones(()), "r"), ValueError, r"a has shape \(\), and needs"),
        ("svd", (np.ones((4, 3)), True, True, True), ValueError, r"a has shape \(4, 3\)"),
        ("solve", (A, np.ones((3, 4))), ValueError, r"b has shape \(3, 4\), and must be \(4,\) or \(\.\.\., 4, k\)"),
        ("solve", (A, np.ones((2, 4, 1))), ValueError, r"b has shape \(2, 4, 1\), .* broadcast with the batch \(3,\)"),
        ("lstsq", (A, np.ones(())), ValueError, r"b has shape \(\)"),
        ("matmul", (A, np.ones(3)), ValueError, r"x2 has shape \(3,\), .* since x1 has shape \(3, 4, 4\)"),
        ("lu_solve", ((A, PIV[:, :3]), B), ValueError, r"piv has shape \(3, 3\), and must be \(\.\.\., 4\)"),
        ("matmul", (PIV.T, PIV), TypeError, "x1 has type int32, and must be float16"),
        ("eigh", (np.eye(2, dtype=np.float16),), TypeError, "a has type float16"),
        ("lu_solve", ((A, PIV.astype(np.float32)), B), TypeError, "piv has type float32, and must be int32"),
        ("cho_solve", (A, B), TypeError, r"c_and_lower must be a pair, \(c, lower\)"),
        ("qr", (A, "economic"), ValueError, "mode must be"),
        ("eigh", (A, "X"), ValueError, "UPLO must be"),
        ("polar", (A, "up"), ValueError, "side must be"),
        ("solve_triangular", (A, B, 3), ValueError, "trans must be"),
        ("lstsq", (A, B, np.nan), ValueError, "rcond must"),
        ("lstsq", (A, B, "x"), TypeError, "rcond must be a real number"),
    ],
)
def test_a_bad_argument_is_named(la, name, arguments, error, message):
    with pytest.raises(error, match=f"^{name}: {message}"):
        getattr(la, name)(*arguments)


def test_check_finite(la):
    assert_close(la.lu_solve(la.lu_factor(A, check_finite=True), B, check_finite=True), np.linalg.solve(A, B))
    with pytest.raises(ValueError, match=r"^solve_triangular: b must not hold"):
        la.solve_triangular(A, B * np.inf, check_finite=True)
    with pytest.raises(ValueError, match=r"^lu_factor: a must not hold"):
        la.lu_factor(A * np.nan, check_finite=True)


@pytest.mark.parametrize("kind", ["O", "U3", "m8[s]", np.longdouble, np.clongdouble])
def test_numpy_types_that_dlpack_lacks_are_named(kind):
    with pytest.raises(TypeError, match=r"^solve: b.* type "):
        linalg.solve(np.eye(2, dtype=int), np.ones(2, kind))


def test_sizes_past_all_memory():
    one = np.ones((1, 1), np.float32)
    with pytest.raises(ValueError, match="at most 2147483647 rows"):
        linalg.qr(np.broadcast_to(one, (2**31, 1)))
    with pytest.raises(MemoryError):
        linalg.matmul(np.broadcast_to(one, (2**40, 1, 1, 1)), np.broadcast_to(one, (2**40, 1, 1)))
