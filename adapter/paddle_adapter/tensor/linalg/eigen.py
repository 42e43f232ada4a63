"""Eigenvalues and eigenvectors."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import Array, Backend, Tensor, invalid, native, op, primitive
from paddle_adapter.core.dtypes import complex_dtype, dtype_of
from paddle_adapter.core.tape import grad_enabled
from paddle_adapter.tensor.linalg.factors import NO_CONVERGENCE, gaps, skew
from paddle_adapter.tensor.linalg.matrices import (
    blank,
    check_matrices,
    finite,
    is_hollow,
    off_diagonal,
    or_fail,
    real_native,
)
from paddle_adapter.tensor.linalg.matrix_product import adjoint, as_column, as_row, conjugate, product, swap_last_axes
from paddle_adapter.tensor.linalg.solvers import solved
from paddle_backends.extras import factors

Gradients = tuple["Tensor | None", "Tensor | None"]


def _eigh_gradient(g: Gradients, out: tuple[Tensor, Tensor]) -> Tensor:
    (of_values, of_vectors), (values, vectors) = g, out
    parts = [] if of_values is None else [vectors * as_row(of_values)]
    if of_vectors is not None:
        parts.append(product(vectors, skew(product(adjoint(vectors), of_vectors)) / gaps(values)))
    return product(sum(parts[1:], parts[0]), adjoint(vectors))


@primitive(_eigh_gradient, wide=True)
def _eigh(b: Backend, x: Array, *, upper: bool) -> tuple[Array, Array]:
    if is_hollow(b, x):
        return blank(b, x, x.shape[-1], dtype=real_native(b, x)), b.copy(x)
    return or_fail(NO_CONVERGENCE, factors.eigh, b, finite(b, x, upper), upper)


@primitive(lambda g, x, upper: _eigh_gradient((g, None), _eigh(x, upper=upper)), wide=True)
def _eigvalsh(b: Backend, x: Array, *, upper: bool) -> Array:
    if is_hollow(b, x):
        return blank(b, x, x.shape[-1], dtype=real_native(b, x))
    return or_fail(NO_CONVERGENCE, factors.eigvalsh, b, finite(b, x, upper), upper)


def _reads_upper(name: str, x: Tensor, triangle: str) -> bool:
    check_matrices(name, x, square=True)
    if triangle not in ("L", "U", "l", "u"):
        raise invalid(f"{name} needs UPLO to be L or U, but got {triangle!r}")
    return triangle.upper() == "U"


@op
def eigh(x: Tensor, UPLO: str = "L", name: str | None = None) -> tuple[Tensor, Tensor]:
    """The rising eigenvalues and the eigenvectors, as columns, of Hermitian matrices given by one triangle."""
    return _eigh(x, upper=_reads_upper("eigh", x, UPLO))


@op
def eigvalsh(x: Tensor, UPLO: str = "L", name: str | None = None) -> Tensor:
    """The rising eigenvalues of Hermitian matrices given by one triangle."""
    return _eigvalsh(x, upper=_reads_upper("eigvalsh", x, UPLO))


def _eig_gradient(g: Gradients, out: tuple[Tensor, Tensor]) -> Tensor:
    (of_values, of_vectors), (values, vectors) = g, out
    back = adjoint(vectors)
    parts = [] if of_values is None else [ops.diag_embed(of_values)]
    if of_vectors is not None:
        stretch = ops.real(ops.sum(conjugate(vectors) * of_vectors, -2, keepdim=True))  # lengths stay 1
        turn = off_diagonal(product(back, of_vectors - vectors * stretch), 0)
        parts.append(turn / off_diagonal(conjugate(as_row(values) - as_column(values)), 1))
    return solved(back, product(sum(parts[1:], parts[0]), back))


def _as_complex(b: Backend, result: Array, x: Array) -> Array:
    return b.xp.astype(result, native(b, complex_dtype(dtype_of(b, x.dtype))), copy=False)


@primitive(_eig_gradient, wide=True)
def _eig(b: Backend, x: Array) -> tuple[Array, Array]:
    if is_hollow(b, x):
        values, vectors = blank(b, x, x.shape[-1]), b.copy(x)
    else:
        values, vectors = or_fail(NO_CONVERGENCE, factors.eig, b, finite(b, x))
    return _as_complex(b, values, x), _as_complex(b, vectors, x)


@primitive(wide=True)
def _eigvals(b: Backend, x: Array) -> Array:
    if is_hollow(b, x):
        return _as_complex(b, blank(b, x, x.shape[-1]), x)
    return _as_complex(b, or_fail(NO_CONVERGENCE, factors.eigvals, b, finite(b, x)), x)


@op
def eig(x: Tensor, name: str | None = None) -> tuple[Tensor, Tensor]:
    """The complex eigenvalues of square matrices, and their unit eigenvectors as columns."""
    check_matrices("eig", x, square=True)
    return _eig(x)


@op
def eigvals(x: Tensor, name: str | None = None) -> Tensor:
    """The complex eigenvalues of square matrices."""
    check_matrices("eigvals", x, square=True)
    x = swap_last_axes(x)  # Paddle hands LAPACK the transpose, which decides the order of the values
    # A gradient needs the vectors, and LAPACK may order the values differently when it finds those too.
    return _eigvals(x) if x.stop_gradient or not grad_enabled() else _eig(x)[0]
