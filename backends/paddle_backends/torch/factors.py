"""Factorizations and solvers on torch, where the standard's are missing or slow."""

import cmath
from collections.abc import Callable
from typing import Any

import numpy as np
import torch

from paddle_backends.numpy import factors as on_numpy
from paddle_backends.protocol import Array
from paddle_backends.quiet import quiet
from paddle_backends.torch.backend import TorchBackend

_TINY = 256


def _tiny_on_numpy(function: Callable[..., Any], x: Array, *others: Array) -> Any:
    """torch spends ten microseconds around a factorization that takes one. For larger inputs this declines."""
    if not x.is_cpu or max([array.numel() for array in (x, *others)]) > _TINY:
        return NotImplemented
    result = quiet().run(function, x.numpy(), *[array.numpy() for array in others])
    if type(result) is tuple:
        return tuple([torch.from_numpy(np.asarray(part)) for part in result])
    return torch.from_numpy(np.asarray(result))


@TorchBackend.extra
def failure() -> Any:
    return torch.linalg.LinAlgError, *on_numpy.failure()


@TorchBackend.extra
def all_finite(x: Array) -> bool:
    return cmath.isfinite(x.sum().item()) or bool(x.isfinite().all())  # a finite sum is the quicker proof


@TorchBackend.extra
def inverse(x: Array) -> Any:
    return _tiny_on_numpy(on_numpy.inverse, x)


@TorchBackend.extra
def determinant(x: Array) -> Any:
    return _tiny_on_numpy(on_numpy.determinant, x)


@TorchBackend.extra
def log_determinant(x: Array) -> Any:
    return _tiny_on_numpy(on_numpy.log_determinant, x)


@TorchBackend.extra
def cholesky(x: Array) -> Any:
    return _tiny_on_numpy(on_numpy.cholesky, x)


@TorchBackend.extra
def solve(x: Array, y: Array) -> Any:
    return _tiny_on_numpy(on_numpy.solve, x, y)


@TorchBackend.extra
def svd(x: Array, full: bool) -> tuple[Array, Array, Array]:
    u, values, vh = torch.linalg.svd(x, full)
    return u, values, vh.resolve_conj()


@TorchBackend.extra
def eigh(x: Array, upper: bool) -> tuple[Array, Array]:
    return tuple(torch.linalg.eigh(x, "U" if upper else "L"))


@TorchBackend.extra
def eigvalsh(x: Array, upper: bool) -> Array:
    return torch.linalg.eigvalsh(x, "U" if upper else "L")


@TorchBackend.extra
def eig(x: Array) -> tuple[Array, Array]:
    return tuple(torch.linalg.eig(x))


@TorchBackend.extra
def eigvals(x: Array) -> Array:
    return torch.linalg.eigvals(x)


@TorchBackend.extra
def matrix_exp(x: Array) -> Array:
    return torch.linalg.matrix_exp(x.contiguous())


@TorchBackend.extra
def lu(x: Array) -> tuple[Array, Array, Array]:
    return tuple(torch.linalg.lu_factor_ex(x))


@TorchBackend.extra
def solve_triangular(x: Array, y: Array, upper: bool, unit: bool) -> Array:
    return torch.linalg.solve_triangular(x, y, upper=upper, unitriangular=unit)
