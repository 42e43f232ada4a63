"""The primitives behind every slice, and padding.

A key holds integers, None and forward slices, and has an ellipsis. A slice may reach past the end only on a backend
with views, or in a graph, whose sizes vary.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from paddle_adapter.core import (
    Array,
    Backend,
    Tensor,
    broadcast,
    certainly,
    invalid,
    largest,
    primitive,
    scalar_on,
    smallest,
    wrap,
)
from paddle_adapter.core.backward import Patch
from paddle_adapter.core.memory import Mirror
from paddle_adapter.core.primitive import View, link
from paddle_adapter.core.tape import grad_enabled
from paddle_adapter.tensor.manipulation.shapes import flipped
from paddle_backends.extras import layout
from paddle_backends.extras.in_place import combine_into

ALL = slice(None)


def _slice_gradient(g: Tensor, x_shape: tuple[int, ...], key: tuple[Any, ...]) -> Tensor | Patch:
    if grad_enabled() or not g._backend.strided_views:
        return in_zeros(g, shape=x_shape, key=key)
    return Patch(_add_to_slice, key, (g,), lambda: in_zeros(g, shape=x_shape, key=key))


def _add_to_slice(b: Backend, total: Array, key: tuple[Any, ...], part: Array) -> None:
    combine_into(b, total[key], part, "add")


@primitive(_slice_gradient, inputs=["x"], view=True)
def sliced(b: Backend, x: Array, key: tuple[Any, ...]) -> Array:
    return x[key if b.strided_views else layout.within(key, x.shape)]


class _Reversal(View):
    def apply(self, b: Backend, inputs: tuple[Any, ...], attrs: tuple[Any, ...], result: Any) -> Any:
        (x,), axes = inputs, attrs
        if b.negative_strides or not b.strided_views:
            return super().apply(b, inputs, attrs, result)
        mirror = Mirror(x, *axes)
        out = wrap(b, mirror.array)
        out._storage = mirror
        if grad_enabled():
            self.record(out, inputs, axes)
            link(out, x, self, axes)
        return out


reversed_view: Callable[..., Tensor] = _Reversal(
    "reversed_view",
    lambda b, x, axes: b.xp.flip(x, axis=axes),
    [lambda g, axes: flipped(g, axes)],
    inputs=["x"],
).call


in_zeros = primitive(lambda g, key: sliced(g, key=key), shielded=False, inputs=["x"])(layout.in_zeros)


@primitive(
    lambda g, key: with_slice(g, scalar_on(g._backend, 0, g.dtype), key=key),
    lambda g, key: sliced(g, key=key),
)
def with_slice(b: Backend, x: Array, value: Array, *, key: tuple[Any, ...]) -> Array:
    """A copy of `x` that has `value` at `key`."""
    out = layout.expanded_copy(b, x, x.shape)
    b.assign(out, key if b.strided_views else layout.within(key, x.shape), value)
    return out


def along(axis: int, item: Any) -> tuple[Any, ...]:
    """The key that has `item` on one axis."""
    return (*(ALL,) * axis, item, ...)


@lru_cache(maxsize=256)
def _placement(old: tuple[int, ...], widths: tuple[tuple[int, ...], ...]) -> tuple[Any, tuple[int, ...], Any]:
    """The key of what a padding keeps, or None for all; the padded shape; and the key of where that goes."""
    kept = None
    if not all([certainly(width >= 0) for pair in widths for width in pair]):
        kept = [slice(largest(-before, 0), size + smallest(after, 0)) for size, (before, after) in zip(old, widths)]
        if any([part.start > part.stop for part in kept]):
            raise invalid(f"The padding {list(widths)} crops more than the shape {list(old)} has")
    shape = tuple([before + size + after for size, (before, after) in zip(old, widths)])
    key = [slice(largest(before, 0), size - largest(after, 0)) for size, (before, after) in zip(shape, widths)]
    return kept and (*kept, ...), shape, (*key, ...)


def padded(x: Tensor, widths: list[Any] | tuple[tuple[int, int], ...], value: Any = 0) -> Tensor:
    """A copy with `(before, after)` elements of the number `value` around each axis. A negative width crops."""
    kept, shape, key = _placement(x._array.shape, widths if type(widths) is tuple else tuple(map(tuple, widths)))
    if kept:
        x = sliced(x, key=kept)
    if certainly(value == 0):
        return in_zeros(x, shape, key)
    return with_slice(broadcast(scalar_on(x._backend, value, x.dtype), shape=shape), x, key=key)
