"""Reshaping, permuting, broadcasting, joining and cutting."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from paddle_adapter.core import Tensor, certainly, is_known, same_shape
from paddle_adapter.export.onnx.table import END, is_one, node, numeric, with_size, writes
from paddle_adapter.export.sizes import reshape_pattern
from paddle_adapter.export.writing import Writing, like_of

writes("shape")(lambda w, out, x: node(w, "Shape", out, x))


def _unit_axes(longer: Sequence[Any], shorter: Sequence[Any]) -> list[int] | None:
    """The axes of size 1 that are all the difference between two shapes."""
    rest, axes = list(shorter), []
    for axis, size in enumerate(longer):
        if rest and certainly(size == rest[0]):
            rest.pop(0)
        elif is_one(size):
            axes.append(axis)
        else:
            return None
    return None if rest else axes


def reshape(w: Writing, x: Tensor, shape: Sequence[Any]) -> Tensor:
    return w.write("reshape", like_of(x, shape), x, shape)


@writes("reshape")
def _reshape(w: Writing, out: Tensor, x: Tensor, shape: Any, allowzero: int | None = None) -> Tensor:
    old, new = x._shape, out._shape
    if (added := _unit_axes(new, old)) is not None:
        return node(w, "Unsqueeze", out, x, axes=added) if added else x
    if dropped := _unit_axes(old, new):
        return node(w, "Squeeze", out, x, axes=dropped)
    if any([certainly(size == 0) for size in new]):
        return w.write("full", out, value=0)
    # Engines do most with a constant shape, where 0 copies a size and -1 takes the rest.
    fixed = reshape_pattern(old, new)
    if is_known(*fixed) and not (-1 in fixed and 0 in fixed):  # beside a size that may be 0, the rest means nothing
        return node(w, "Reshape", out, x, shape=fixed)
    return node(w, "Reshape", out, x, shape=new, allowzero=allowzero)


writes("reshape", since=14)(lambda w, out, x, shape: _reshape(w, out, x, shape, allowzero=1))


@writes("permute")
def _permute(w: Writing, out: Tensor, x: Tensor, axes: Sequence[int]) -> Tensor:
    return x if list(axes) == sorted(axes) else node(w, "Transpose", out, x, perm=axes)


def expand(w: Writing, x: Tensor, shape: Sequence[Any]) -> Tensor:
    if x.ndim > len(shape):  # it starts with sizes of 1
        x = reshape(w, x, x._shape[x.ndim - len(shape) :])
    if same_shape(x._shape, shape):
        return x
    own = [1] * (len(shape) - x.ndim) + list(x._shape)
    sizes = [1 if certainly(old == new) else new for old, new in zip(own, shape)]
    return node(w, "Expand", like_of(x, shape), x, shape=sizes)


writes("expanded_copy")(lambda w, out, x, shape: expand(w, x, out._shape))


@writes("join")
def join(w: Writing, out: Tensor, *parts: Tensor, axis: int) -> Tensor:
    return parts[0] if len(parts) == 1 else node(w, "Concat", out, *parts, axis=axis % out.ndim)


@writes("pile")
def _pile(w: Writing, out: Tensor, *parts: Tensor, axis: int) -> Tensor:
    axis %= out.ndim
    like = like_of(out, with_size(out._shape, axis, 1))
    return join(w, out, *[node(w, "Unsqueeze", like, x, axes=[axis]) for x in parts], axis=axis)


@writes("cut")
def _cut(w: Writing, outs: Any, x: Tensor, sizes: Sequence[Any], axis: int) -> Any:
    return node(w, "Split", outs, x, split=sizes, axis=axis)


@writes("unstacked")
def _unstacked(w: Writing, outs: Any, x: Tensor, axis: int, count: int) -> Any:
    parts = _cut(w, [like_of(x, with_size(x._shape, axis, 1))] * count, x, [1] * count, axis)
    return [node(w, "Squeeze", out, part, axes=[axis]) for out, part in zip(outs, parts)]


@writes("reverse")
def _reverse(w: Writing, out: Tensor, x: Tensor, axes: Sequence[int]) -> Tensor:
    back = [-1] * len(axes)
    return node(w, "Slice", out, x, starts=back, ends=[-END] * len(axes), axes=axes, steps=back) if axes else x


@writes("triangle", since=14)
def _triangle(w: Writing, out: Tensor, x: Tensor, offset: Any, upper: bool) -> Tensor:
    x = numeric(x)
    return node(w, "Trilu", x, x, w.scalar(offset), upper=int(upper))
