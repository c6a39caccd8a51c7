"""numpy.linalg, and SciPy where NumPy has nothing, on batches of matrices.

The last two axes of an array are a matrix, and the others a batch, which broadcasts. The arrays of a call are of one
kind and on one device, and hold float32, float64, complex64 or complex128. Lists, integers and mixed types are
converted where the framework's own linalg converts them. Inputs are never changed.

A function that can fail waits for its work, and raises LinAlgError for the first failed item. Its `_ex` form returns an
int32 `info` for each item instead, 0 for success, and never waits. Neither do the functions that cannot fail.
"""

from smalti._errors import LinAlgError
from smalti._results import (
    CholeskyExResult,
    EighExResult,
    EighResult,
    EigvalshExResult,
    InvExResult,
    LstsqExResult,
    LstsqResult,
    LUExResult,
    LUResult,
    PolarExResult,
    PolarResult,
    QRResult,
    SingularValuesExResult,
    SlogdetResult,
    SolveExResult,
    SVDExResult,
    SVDResult,
)
from smalti.linalg._factors import cholesky, cholesky_ex, det, lu_factor, lu_factor_ex, qr, slogdet
from smalti.linalg._solves import (
    cho_solve,
    inv,
    inv_ex,
    lstsq,
    lstsq_ex,
    lu_solve,
    lu_solve_ex,
    matmul,
    solve,
    solve_ex,
    solve_triangular,
    solve_triangular_ex,
)
from smalti.linalg._spectral import eigh, eigh_ex, eigvalsh, eigvalsh_ex, polar, polar_ex, svd, svd_ex

__all__ = [
    "CholeskyExResult",
    "EighExResult",
    "EighResult",
    "EigvalshExResult",
    "InvExResult",
    "LUExResult",
    "LUResult",
    "LinAlgError",
    "LstsqExResult",
    "LstsqResult",
    "PolarExResult",
    "PolarResult",
    "QRResult",
    "SVDExResult",
    "SVDResult",
    "SingularValuesExResult",
    "SlogdetResult",
    "SolveExResult",
    "cho_solve",
    "cholesky",
    "cholesky_ex",
    "det",
    "eigh",
    "eigh_ex",
    "eigvalsh",
    "eigvalsh_ex",
    "inv",
    "inv_ex",
    "lstsq",
    "lstsq_ex",
    "lu_factor",
    "lu_factor_ex",
    "lu_solve",
    "lu_solve_ex",
    "matmul",
    "polar",
    "polar_ex",
    "qr",
    "slogdet",
    "solve",
    "solve_ex",
    "solve_triangular",
    "solve_triangular_ex",
    "svd",
    "svd_ex",
]
