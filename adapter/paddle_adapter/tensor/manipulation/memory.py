"""Other views of a tensor's memory."""

from __future__ import annotations

from paddle_adapter.core import (
    Array,
    Backend,
    Tensor,
    as_axis,
    invalid,
    op,
    primitive,
)
from paddle_adapter.core.primitive import view as view_primitive
from paddle_adapter.tensor.manipulation.slices import ALL
from paddle_backends.extras import layout

__all__ = ["unfold"]


@view_primitive(lambda g, x_shape, axis, step: _overlap_added(g, shape=x_shape, axis=axis, step=step))
def windows(b: Backend, x: Array, *, axis: int, size: int, step: int) -> Array:
    return layout.windows(b, x, axis, size, step)


@primitive(lambda g, x_shape, axis, step: windows(g, axis=axis, size=x_shape[-1], step=step), wide=True)
def _overlap_added(b: Backend, x: Array, *, shape: tuple[int, ...], axis: int, step: int) -> Array:
    out, before = b.xp.zeros(shape, dtype=x.dtype), (ALL,) * axis
    count, size = x.shape[axis], x.shape[-1]
    # Loop over whichever is fewer: the places in a window, or the windows.
    if size <= count:
        parts = [(slice(at, at + (count - 1) * step + 1, step), x[..., at]) for at in range(size)]
    else:
        x = b.xp.moveaxis(x, (axis, -1), (-1, axis))
        parts = [(slice(at * step, at * step + size), x[..., at]) for at in range(count)]
    for span, part in parts:
        out[(*before, span, ...)] += part
    return out


@op(aliases={"dimension": "axis"})
def unfold(x: Tensor, axis: int, size: int, step: int, name: str | None = None) -> Tensor:
    """A view of the windows of `size` elements, `step` apart along an axis, with their elements on a new last axis."""
    at = as_axis(axis, x.ndim, "unfold")
    if not x.ndim or size < 0 or size > x._shape[at] or step <= 0:
        raise invalid(f"unfold cannot take windows of size {size} and step {step} on axis {axis} of {list(x._shape)}")
    return windows(x, axis=at, size=size, step=step)
