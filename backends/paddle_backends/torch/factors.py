"""Factorizations and solvers on torch, where the standard's are missing or slow."""

import cmath
from typing import Any

import torch

from paddle_backends.numpy import factors as on_numpy
from paddle_backends.protocol import Array
from paddle_backends.torch.backend import TorchBackend


@TorchBackend.extra
def failure() -> Any:
    return torch.linalg.LinAlgError, *on_numpy.failure()  # tiny matrices are borrowed


@TorchBackend.extra
def all_finite(x: Array) -> bool:
    return cmath.isfinite(x.sum().item()) or bool(x.isfinite().all())  # a finite sum is the quicker proof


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
