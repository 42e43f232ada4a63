"""The frequencies of a transform's bins, and their order."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    DTypeLike,
    IntsLike,
    PlaceLike,
    Tensor,
    arange_on,
    as_axis,
    as_dtype,
    as_int,
    as_ints,
    as_type,
    backend_at,
    copy,
    invalid,
    op,
)
from paddle_adapter.core.dtypes import float32, float64


def _frequencies(
    name: str, n: int, d: float, dtype: DTypeLike | None, device: PlaceLike | None, requires_grad: bool
) -> Tensor:
    n = as_int(n, f"The n of {name}")
    if n <= 0 or d == 0:
        raise invalid(f"{name} needs a positive n and a spacing other than 0, but got {n} and {d}")
    b, target = backend_at(device), as_dtype(dtype)
    bins = arange_on(b, n // 2 + 1, float64) if name == "rfftfreq" else arange_on(b, n, float64) - n // 2
    out = as_type(bins / (n * d), target if target.kind in "fc" else float32)
    out = out if name == "rfftfreq" else ifftshift(out)
    out.stop_gradient = not requires_grad
    return out


@op
def fftfreq(
    n: int,
    d: float = 1.0,
    dtype: DTypeLike | None = None,
    name: str | None = None,
    *,
    device: PlaceLike | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """The frequency of each bin of `fft`, for `n` samples `d` apart."""
    return _frequencies("fftfreq", n, d, dtype, device, requires_grad)


@op
def rfftfreq(
    n: int,
    d: float = 1.0,
    dtype: DTypeLike | None = None,
    name: str | None = None,
    *,
    device: PlaceLike | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """The frequency of each bin of `rfft`, for `n` samples `d` apart."""
    return _frequencies("rfftfreq", n, d, dtype, device, requires_grad)


def _rolled_by_half(name: str, x: Tensor, axes: IntsLike | None, direction: int) -> Tensor:
    chosen = [as_axis(axis, x.ndim, name) for axis in (range(x.ndim) if axes is None else as_ints(axes, "The axes"))]
    if not (chosen and x.ndim):
        return copy(x)
    return ops.roll(x, [direction * (x._shape[axis] // 2) for axis in chosen], chosen)


@op(aliases={"dim": "axes"})
def fftshift(x: Tensor, axes: IntsLike | None = None, name: str | None = None) -> Tensor:
    """The bins reordered so that frequency zero is in the middle."""
    return _rolled_by_half("fftshift", x, axes, 1)


@op(aliases={"dim": "axes"})
def ifftshift(x: Tensor, axes: IntsLike | None = None, name: str | None = None) -> Tensor:
    """The inverse of `fftshift`."""
    return _rolled_by_half("ifftshift", x, axes, -1)
