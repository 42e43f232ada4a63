"""Covariance and correlation."""

from __future__ import annotations

from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, any_true, as_type, check_kind, invalid, op, widen
from paddle_adapter.core.dtypes import real_dtype
from paddle_adapter.tensor.linalg.matrix_product import as_column, as_row, conjugate, product, swap_last_axes


def _weights(label: str, given: Tensor, samples: Tensor) -> Tensor:
    count = samples._shape[1]
    if given.ndim != 1 or given._shape[0] != count:
        raise invalid(f"cov needs {label} of shape [{count}], one for each observation, but got {list(given._shape)}")
    weights = as_type(given, real_dtype(samples.dtype))
    if any_true(weights < 0):
        raise invalid(f"cov needs {label} of 0 or more")
    return weights


def _covariance(
    name: str, x: Tensor, rowvar: bool, ddof: int, fweights: Tensor | None = None, aweights: Tensor | None = None
) -> Tensor:
    if x.ndim not in (1, 2):
        raise invalid(f"{name} needs a vector or a matrix, but got the shape {list(x._shape)}")
    check_kind(name, x, "fc")
    samples = widen(as_row(x) if x.ndim == 1 else x if rowvar or x._shape[0] == 1 else swap_last_axes(x))
    if fweights is None and aweights is None:
        centered = samples - ops.mean(samples, 1, keepdim=True)
        return product(centered, conjugate(centered), False, True) / max(samples._shape[1] - ddof, 0)
    weights: Any = 1 if fweights is None else _weights("fweights", fweights, samples)
    if fweights is not None and any_true(weights != ops.round(weights)):
        raise invalid("cov needs fweights to be whole numbers")
    importance: Any = 1 if aweights is None else _weights("aweights", aweights, samples)
    weights = weights * importance
    total = ops.sum(weights)
    if any_true(total == 0):
        raise invalid("cov needs weights whose sum is not 0")
    centered = samples - ops.sum(samples * weights, 1, keepdim=True) / total
    freedom = ops.clip(total - ddof * ops.sum(weights * importance) / total, 0)
    return product(centered * weights, conjugate(centered), False, True) / freedom


@op
def cov(
    x: Tensor,
    rowvar: bool = True,
    ddof: bool = True,
    fweights: Tensor | None = None,
    aweights: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """The covariance of the rows of `x`, or of its columns; observations may have frequencies and importances."""
    return as_type(ops.squeeze(_covariance("cov", x, rowvar, int(ddof), fweights, aweights)), x.dtype)


@op
def corrcoef(x: Tensor, rowvar: bool = True, name: str | None = None) -> Tensor:
    """Pearson's correlation of the rows of `x`, or of its columns."""
    covariance = _covariance("corrcoef", x, rowvar, 1)
    spread = ops.sqrt(ops.real(ops.diagonal(covariance)) if x.dtype.kind == "c" else ops.diagonal(covariance))
    out = ops.squeeze(covariance / as_column(spread) / spread)
    if x.dtype.kind == "c":
        return ops.complex(ops.clip(ops.real(out), -1, 1), ops.clip(ops.imag(out), -1, 1))
    return as_type(ops.clip(out, -1, 1), x.dtype)
