"""Products and solves. A `b` is a vector if it has one dimension, and otherwise a batch of matrices."""

import math
from typing import Any

import numpy as np

from smalti._dispatch import call, is_traced
from smalti._flags import UNIT_DIAGONAL, UPPER
from smalti._results import Array, InvExResult, LstsqExResult, LstsqResult, SolveExResult
from smalti.linalg._options import Trans, require_finite, trans_flags


def matmul(x1: Array, x2: Array, /) -> Array:
    """x1 @ x2, where either may be a vector. It also takes float16 and bfloat16, which it sums in float32."""
    product: Array = call("matmul", (x1, x2), 0, False)[0]
    return product


def solve(a: Array, b: Array) -> Array:
    """x with a x = b, by LU with partial pivoting. An item fails if a pivot is exactly zero."""
    x: Array = call("solve", (a, b), 0, True)[0]
    return x


def solve_ex(a: Array, b: Array) -> SolveExResult[Array]:
    """`solve`, where info is the first zero pivot, counted from 1."""
    return SolveExResult(*call("solve", (a, b), 0, False))


def inv(a: Array) -> Array:
    """The inverse. An item fails if a pivot is exactly zero."""
    inverse: Array = call("inv", (a,), 0, True)[0]
    return inverse


def inv_ex(a: Array) -> InvExResult[Array]:
    """`inv`, where info is the first zero pivot, counted from 1."""
    return InvExResult(*call("inv", (a,), 0, False))


def cho_solve(
    c_and_lower: tuple[Array, bool], b: Array, overwrite_b: bool = False, check_finite: bool = False
) -> Array:
    """x with a x = b, given `(cholesky(a), True)` or `(cholesky(a, upper=True), False)`."""
    c, lower = _pair("cho_solve", "c_and_lower", c_and_lower)
    if check_finite:
        require_finite("cho_solve", c=c, b=b)
    x: Array = call("cho_solve", (c, b), 0 if lower else UPPER, False)[0]
    return x


def lu_solve(
    lu_and_piv: tuple[Array, Any], b: Array, trans: Trans = 0, overwrite_b: bool = False, check_finite: bool = False
) -> Array:
    """x with a x = b, or for trans 1 and 2 with aᵀ and aᴴ, given `lu_factor(a)`.

    An item fails if an entry of piv is out of range.
    """
    lu, piv = _pair("lu_solve", "lu_and_piv", lu_and_piv)
    if check_finite:
        require_finite("lu_solve", lu=lu, b=b)
    x: Array = call("lu_solve", (lu, piv, b), trans_flags("lu_solve", trans), True)[0]
    return x


def lu_solve_ex(lu_and_piv: tuple[Array, Any], b: Array, trans: Trans = 0) -> SolveExResult[Array]:
    """`lu_solve`, where info is -2 if an entry of piv is out of range."""
    lu, piv = _pair("lu_solve", "lu_and_piv", lu_and_piv)
    return SolveExResult(*call("lu_solve", (lu, piv, b), trans_flags("lu_solve", trans), False))


def solve_triangular(
    a: Array,
    b: Array,
    trans: Trans = 0,
    lower: bool = False,
    unit_diagonal: bool = False,
    overwrite_b: bool = False,
    check_finite: bool = False,
) -> Array:
    """x with a x = b, or for trans 1 and 2 with aᵀ and aᴴ, from one triangle of a.

    An item fails if its diagonal holds a zero.
    """
    if check_finite:
        require_finite("solve_triangular", a=a, b=b)
    x: Array = call("solve_triangular", (a, b), _triangular_flags(trans, lower, unit_diagonal), True)[0]
    return x


def solve_triangular_ex(
    a: Array, b: Array, trans: Trans = 0, lower: bool = False, unit_diagonal: bool = False
) -> SolveExResult[Array]:
    """`solve_triangular`, where info is the first zero on the diagonal, counted from 1."""
    return SolveExResult(*call("solve_triangular", (a, b), _triangular_flags(trans, lower, unit_diagonal), False))


def lstsq(a: Array, b: Array, rcond: float | None = None) -> LstsqResult[Array]:
    """The least x of those that minimise ‖a x - b‖, the squared residuals, and the rank and singular values of a.

    A singular value up to rcond times the largest counts as zero. The default is max(m, n) eps, and a negative one
    means eps. The residuals are empty if m <= n, or if any item's rank is below n. An item fails if a is not finite.
    """
    x, residuals, rank, s = call("lstsq", (a, b), 0, True, _cutoff(rcond))
    m, n = _shape(a)[-2:]
    has_residuals = m > n and (is_traced(rank) or (rank == n).all())
    return LstsqResult(x, residuals if has_residuals else residuals[..., :0], rank, s)


def lstsq_ex(a: Array, b: Array, rcond: float | None = None) -> LstsqExResult[Array]:
    """`lstsq`, with the residuals of every column of b whatever the rank, and the info of `svd_ex`."""
    return LstsqExResult(*call("lstsq", (a, b), 0, False, _cutoff(rcond)))


def _shape(a: Any) -> Any:
    return a.shape if hasattr(a, "shape") else np.shape(a)


def _pair(name: str, argument: str, value: tuple[Any, Any]) -> tuple[Any, Any]:
    if not isinstance(value, (tuple, list)) or len(value) != 2:
        raise TypeError(f"{name}: {argument} must be a pair, ({argument.replace('_and_', ', ')}).")
    return value


def _triangular_flags(trans: Trans, lower: bool, unit_diagonal: bool) -> int:
    return trans_flags("solve_triangular", trans) | (0 if lower else UPPER) | (UNIT_DIAGONAL if unit_diagonal else 0)


def _cutoff(rcond: float | None) -> float:
    """As native/operations.hpp takes it."""
    if rcond is None:
        return -1.0
    try:
        is_nan = math.isnan(rcond)
    except TypeError:
        raise TypeError("lstsq: rcond must be a real number or None.") from None
    if is_nan:
        raise ValueError("lstsq: rcond must not be NaN.")
    return float(rcond) if rcond >= 0 else -2.0
