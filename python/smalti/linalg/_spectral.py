"""Eigenvalues, singular values and polar factors.

An item fails with info 1 if it is not finite or a value overflows, and with 2 if it does not converge.
"""

from typing import Any, Literal, overload

from smalti._dispatch import call
from smalti._flags import COMPLETE, HERMITIAN
from smalti._results import (
    Array,
    EighExResult,
    EighResult,
    EigvalshExResult,
    PolarExResult,
    PolarResult,
    SingularValuesExResult,
    SVDExResult,
    SVDResult,
)
from smalti.linalg._options import Side, Triangle, side_flags, triangle_flags

# An SVD's results take the most host time of any call, and each Python frame adds to it. So its flags come from this
# table, by [not hermitian][not complete], and its named tuples from tuple.__new__. torch.compile cannot index a tuple
# by a bool.
_SVD_FLAGS = {False: {False: HERMITIAN | COMPLETE, True: HERMITIAN}, True: {False: COMPLETE, True: 0}}


def eigh(a: Array, UPLO: Triangle = "L") -> EighResult[Array]:
    """The ascending eigenvalues of a Hermitian matrix, from one triangle, and its eigenvectors as columns."""
    return EighResult(*call("eigh", (a,), triangle_flags("eigh", UPLO), True))


def eigh_ex(a: Array, UPLO: Triangle = "L") -> EighExResult[Array]:
    """`eigh`, where info is 1 if the item is not finite or a value overflows, and 2 if it does not converge."""
    return EighExResult(*call("eigh", (a,), triangle_flags("eigh", UPLO), False))


def eigvalsh(a: Array, UPLO: Triangle = "L") -> Array:
    """The eigenvalues of `eigh`."""
    eigenvalues: Array = call("eigvalsh", (a,), triangle_flags("eigvalsh", UPLO), True)[0]
    return eigenvalues


def eigvalsh_ex(a: Array, UPLO: Triangle = "L") -> EigvalshExResult[Array]:
    """`eigvalsh`, with the info of `eigh_ex`."""
    return EigvalshExResult(*call("eigvalsh", (a,), triangle_flags("eigvalsh", UPLO), False))


@overload
def svd(
    a: Array, full_matrices: bool = ..., compute_uv: Literal[True] = ..., hermitian: bool = ...
) -> SVDResult[Array]: ...
@overload
def svd(a: Array, full_matrices: bool = ..., *, compute_uv: Literal[False], hermitian: bool = ...) -> Array: ...
@overload
def svd(a: Array, full_matrices: bool, compute_uv: Literal[False], hermitian: bool = ...) -> Array: ...
def svd(a: Any, full_matrices: bool = True, compute_uv: bool = True, hermitian: bool = False) -> Any:
    """a = U diag(S) Vh, with S descending; or S alone. U and Vh are square, or else have min(m, n) vectors.

    With `hermitian`, the lower triangle stands for the whole matrix.
    """
    flags = _SVD_FLAGS[not hermitian][not (compute_uv and full_matrices)]
    if compute_uv:
        return tuple.__new__(SVDResult, call("svd", (a,), flags, True))
    return call("svdvals", (a,), flags, True)[0]


@overload
def svd_ex(
    a: Array, full_matrices: bool = ..., compute_uv: Literal[True] = ..., hermitian: bool = ...
) -> SVDExResult[Array]: ...
@overload
def svd_ex(
    a: Array, full_matrices: bool = ..., *, compute_uv: Literal[False], hermitian: bool = ...
) -> SingularValuesExResult[Array]: ...
@overload
def svd_ex(
    a: Array, full_matrices: bool, compute_uv: Literal[False], hermitian: bool = ...
) -> SingularValuesExResult[Array]: ...
def svd_ex(a: Any, full_matrices: bool = True, compute_uv: bool = True, hermitian: bool = False) -> Any:
    """`svd`, where info is 1 if the item is not finite or a value overflows, and 2 if it does not converge."""
    flags = _SVD_FLAGS[not hermitian][not (compute_uv and full_matrices)]
    if compute_uv:
        return tuple.__new__(SVDExResult, call("svd", (a,), flags, False))
    return SingularValuesExResult(*call("svdvals", (a,), flags, False))


def polar(a: Array, side: Side = "right") -> PolarResult[Array]:
    """a = u p, or p u if side is "left". u has orthonormal columns or rows, and p is positive semidefinite."""
    return PolarResult(*call("polar", (a,), side_flags(side), True))


def polar_ex(a: Array, side: Side = "right") -> PolarExResult[Array]:
    """`polar`, with the info of `svd_ex`."""
    return PolarExResult(*call("polar", (a,), side_flags(side), False))
