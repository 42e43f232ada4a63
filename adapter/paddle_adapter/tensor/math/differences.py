"""Differences between neighbours, and integrals by the trapezoid rule."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_axis, constant, invalid, op, reshaped, wrong_type
from paddle_adapter.core.dtypes import bool_

__all__ = ["cumulative_trapezoid", "diff", "trapezoid"]


def _neighbours(x: Tensor, axis: int) -> tuple[Tensor, Tensor]:
    """All but the first element along `axis`, and all but the last."""
    before = (slice(None),) * axis
    return x[(*before, slice(1, None))], x[(*before, slice(-1))]


def _axis_of(name: str, x: Tensor, axis: int) -> int:
    if not x._shape:
        raise invalid(f"{name} needs at least one axis, but got a 0-D tensor")
    return as_axis(axis, x.ndim, name)


@op
def diff(
    x: Tensor,
    n: int = 1,
    axis: int = -1,
    prepend: Tensor | None = None,
    append: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """Each element minus the one before, `n` times over, after joining `prepend`, `x` and `append`."""
    axis = _axis_of("diff", x, axis)
    if n < 1:
        raise invalid(f"diff needs n of 1 or more, but got {n}")
    if prepend is not None or append is not None:
        x = ops.concat([part for part in (prepend, x, append) if part is not None], axis)
    for _ in range(min(n, x._shape[axis] + 1)):  # by then nothing is left
        later, earlier = _neighbours(x, axis)
        x = later ^ earlier if x.dtype is bool_ else later - earlier
    return x


def _trapezoids(name: str, y: Tensor, x: Tensor | None, dx: Tensor | float | None, axis: int) -> Tensor:
    axis = _axis_of(name, y, axis)
    if x is not None and dx is not None:
        raise invalid(f"{name} takes x or dx, but got both")
    if isinstance(dx, Tensor) and dx.ndim > 1:
        raise invalid(f"The dx of {name} must be a number, but has shape {list(dx._shape)}")
    if y.dtype.kind != "f" or (x is not None and x.dtype.kind != "f"):
        raise wrong_type(f"{name} needs floats, but got {[part.dtype.label for part in (y, x) if part is not None]}")
    if x is None:
        widths = 1.0 if dx is None else constant(y._backend, dx, y.dtype) if isinstance(dx, list | tuple) else dx
    elif x.ndim == 1:
        steps = diff(x)
        widths = reshaped(steps, (*steps._shape, *[1] * (y.ndim - axis - 1)))
    else:
        widths = diff(x, axis=axis - y.ndim)
    later, earlier = _neighbours(y, axis)
    return (later + earlier) * (widths * 0.5)


@op
def trapezoid(
    y: Tensor, x: Tensor | None = None, dx: float | None = None, axis: int = -1, name: str | None = None
) -> Tensor:
    """The integral of the samples `y`, taken at the points `x` or `dx` apart."""
    return ops.sum(_trapezoids("trapezoid", y, x, dx, axis), axis)


@op
def cumulative_trapezoid(
    y: Tensor, x: Tensor | None = None, dx: float | None = None, axis: int = -1, name: str | None = None
) -> Tensor:
    """The integral of `trapezoid` up to each sample after the first."""
    return ops.cumsum(_trapezoids("cumulative_trapezoid", y, x, dx, axis), axis)
