"""The same elements in another shape or dtype."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from paddle_adapter.core import (
    DTypeLike,
    IntLike,
    IntsLike,
    Tensor,
    as_axis,
    as_dtype,
    as_ints,
    as_type,
    asserted,
    certainly,
    computed,
    constant,
    copy,
    current_backend,
    inplace,
    invalid,
    is_known,
    op,
    presumed,
    primitive,
    replace,
    reshaped,
)
from paddle_adapter.tensor.manipulation.calls import spread_sizes
from paddle_backends.extras import layout

__all__ = [
    "atleast_1d",
    "atleast_2d",
    "atleast_3d",
    "cast",
    "cast_",
    "flatten",
    "flatten_",
    "ravel",
    "reshape",
    "reshape_",
    "squeeze",
    "squeeze_",
    "unflatten",
    "unsqueeze",
    "unsqueeze_",
]


with_unit_axes: Callable[..., Tensor] = primitive(
    lambda g, x_shape: with_unit_axes(g, shape=x_shape), inputs=["x"], name="with_unit_axes", view=True
)(layout.reshape)
"""For a shape that only adds or drops axes of length 1, which is a view in any layout."""
flipped: Callable[..., Tensor] = primitive(lambda g, axes: flipped(g, axes=axes), shielded=False, inputs=["x"])(
    layout.reverse
)


@op
def cast(x: Tensor, dtype: DTypeLike) -> Tensor:
    """A copy in `dtype`.

    Floats become integers by truncation. It copies even to the same dtype, where `Tensor.astype` gives `x` itself.

    >>> paddle.cast(paddle.to_tensor([1.9, -1.9]), "int32").tolist()
    [1, -1]
    """
    target = as_dtype(dtype)
    return copy(x) if target is x.dtype else as_type(x, target)


def resolved_shape(name: str, old: tuple[int, ...], shape: Any) -> tuple[int, ...]:
    """`shape` without its -1 and its zeros that stand for a size in `old`."""
    return _resolved_shape(name, old, as_ints(shape, "A shape"))


def _resolved_size(name: str, axis: int, rank: int, *sizes: int) -> int:
    return _resolved_shape(name, sizes[:rank], sizes[rank:])[axis]


@lru_cache(maxsize=512)
def _resolved_shape(name: str, old: tuple[int, ...], asked: tuple[int, ...]) -> tuple[int, ...]:
    sizes, total, signs = asked, math.prod(old), [size >= 0 for size in asked]
    if not is_known(*signs):  # they come from a tensor, so any may be 0 or -1
        resolved = [computed(_resolved_size, name, axis, len(old), *old, *asked) for axis in range(len(asked))]
        return tuple([size if certainly(size > 0) else other for size, other in zip(asked, resolved)])
    if all(signs) and certainly(math.prod(asked) == total):
        return asked
    if 0 in asked and (-1 in asked or total != 0):
        sizes = tuple([old[axis] if size == 0 and axis < len(old) else size for axis, size in enumerate(asked)])
    if -1 in sizes:
        at, whole, rest = sizes.index(-1), total, -math.prod(sizes)
        if rest == 0:  # an empty tensor: the sizes that are not zero decide
            whole, rest = (
                math.prod([size for size in old if size != 0]),
                -math.prod([size for size in sizes if size != 0]),
            )
        if rest > 0:
            sizes = (*sizes[:at], whole // rest, *sizes[at + 1 :])
    for size in sizes:
        if size < 0:
            break
    else:
        if math.prod(sizes) == total:
            return sizes
    raise asserted(f"{name} cannot turn the shape {list(old)} into {list(asked)}")


def _viewable(x: Tensor) -> Tensor:
    """Paddle's reshapes copy a 0-D tensor."""
    return x if x._array.shape else copy(x)


@op
def reshape(x: Tensor, shape: IntsLike, name: str | IntLike | None = None, *more: IntLike) -> Tensor:
    """`x` in `shape`, where -1 is the size that is left and 0 repeats the size of `x` on that axis.

    As in Paddle, it is `x` itself for the very sizes of `x`, or else a view if strides allow.

    >>> paddle.reshape(paddle.zeros([2, 3, 4]), [0, -1]).shape
    paddle.Size([2, 12])
    """
    if name is not None:
        shape = spread_sizes(shape, name, more)
    old = x._array.shape
    if type(shape) is list or isinstance(shape, (list, tuple)):
        is_plain = True
        for size in shape:
            if type(size) is not int:
                break
            if size < 1 and size != -1:
                is_plain = False
        else:
            sizes = tuple(shape)
            if x._backend.holds_data and sizes == old:
                return x
            try:
                if is_plain and old:
                    return reshaped(x, sizes)  # the standard reads these sizes as Paddle does
            except ValueError:
                pass
    return reshaped(_viewable(x), resolved_shape("reshape", old, shape))


@op(aliases={"start_dim": "start_axis", "end_dim": "stop_axis"})
def flatten(x: Tensor, start_axis: int = 0, stop_axis: int = -1, name: str | None = None) -> Tensor:
    """`x` with the axes from `start_axis` to `stop_axis`, inclusive, merged into one.

    By default that includes the batch axis, which `nn.Flatten` keeps. The result is a view if strides allow.

    >>> paddle.flatten(paddle.zeros([2, 3, 4]), start_axis=1).shape
    paddle.Size([2, 12])
    """
    shape = x._array.shape
    start, stop = as_axis(start_axis, len(shape), "flatten"), as_axis(stop_axis, len(shape), "flatten") + 1
    if start >= stop:
        raise invalid(f"flatten got start_axis {start_axis}, which lies after stop_axis {stop_axis}")
    return reshaped(_viewable(x), (*shape[:start], math.prod(shape[start:stop]), *shape[stop:]))


def flat(x: Tensor) -> Tensor:
    """`x` as a vector; `x` itself if it is one."""
    shape = x._array.shape
    return x if len(shape) == 1 else reshaped(x, (math.prod(shape),))


@op
def ravel(input: Tensor) -> Tensor:
    """All elements in one axis."""
    return reshaped(_viewable(input), (math.prod(input._shape),))


@op(aliases={"sizes": "shape"})
def unflatten(x: Tensor, axis: int, shape: IntsLike, name: str | None = None) -> Tensor:
    """`x` with one axis split into the axes of `shape`."""
    old, at = x._shape, as_axis(axis, x.ndim, "unflatten")
    sizes = as_ints(shape, "The shape of unflatten")
    if x._backend.holds_data and sizes == old[at : at + 1]:
        return x
    return reshaped(x, (*old[:at], *resolved_shape("unflatten", old[at : at + 1], sizes), *old[at + 1 :]))


@op
def squeeze(x: Tensor, axis: IntsLike | None = None, name: str | None = None) -> Tensor:
    """A view without those of the axes that have length 1. None and `[]` mean every axis.

    Naming a longer axis is no error: it stays.

    >>> paddle.squeeze(paddle.zeros([1, 3, 1]), axis=[0, 1]).shape
    paddle.Size([3, 1])
    """
    shape = x._array.shape
    if type(axis) is int and shape:
        at = as_axis(axis, len(shape), "squeeze")
        # A size that inference does not know is 1 in any program that depends on the rank.
        if presumed(shape[at] == 1):
            shape = shape[:at] + shape[at + 1 :]
    elif axis is not None and (axes := as_ints(axis, "The axis of squeeze")):
        named = [as_axis(one, len(shape), "squeeze") for one in axes]
        shape = tuple([size for at, size in enumerate(shape) if at not in named or not presumed(size == 1)])
    elif not isinstance(axis, Tensor):
        shape = tuple([size for size in shape if presumed(size != 1)])
    return with_unit_axes(x, shape)


@op
def unsqueeze(x: Tensor, axis: IntsLike, name: str | None = None) -> Tensor:
    """A view with an axis of length 1 inserted at each position in turn.

    `axis` is one position or a list. -1 adds a last axis.

    >>> paddle.unsqueeze(paddle.zeros([2, 3]), [0, -1]).shape
    paddle.Size([1, 2, 3, 1])
    """
    axes = (axis,) if type(axis) is int else as_ints(axis, "The axis of unsqueeze")
    return with_unit_axes(x, _unsqueezed_shape(x._array.shape, axes))


@lru_cache(maxsize=512)
def _unsqueezed_shape(shape: tuple[int, ...], axes: tuple[int, ...]) -> tuple[int, ...]:
    sizes = list(shape)
    for axis in axes:
        sizes.insert(as_axis(axis, len(sizes) + 1, "unsqueeze"), 1)
    return tuple(sizes)


def at_least(x: Tensor, rank: int) -> Tensor:
    shape = x._shape
    if len(shape) >= rank:
        return x
    shape = (*[1] * (min(rank, 2) - len(shape)), *shape)
    return with_unit_axes(x, (*shape, *[1] * (rank - len(shape))))


def _each_at_least(inputs: Sequence[Any], rank: int) -> Any:
    if len(inputs) == 1 and isinstance(inputs[0], list | tuple) and any([isinstance(x, Tensor) for x in inputs[0]]):
        inputs = inputs[0]
    outs = [at_least(_viewable(x) if isinstance(x, Tensor) else constant(current_backend(), x), rank) for x in inputs]
    return outs[0] if len(outs) == 1 else outs


@op
def atleast_1d(*inputs: Any, name: str | None = None) -> Any:
    """Each input with one axis or more: a tensor for one input, or else a list."""
    return _each_at_least(inputs, 1)


@op
def atleast_2d(*inputs: Any, name: str | None = None) -> Any:
    """Each input with two axes or more; a vector becomes a row."""
    return _each_at_least(inputs, 2)


@op
def atleast_3d(*inputs: Any, name: str | None = None) -> Any:
    """Each input with three axes or more; `[n]` becomes `[1, n, 1]` and `[m, n]` becomes `[m, n, 1]`."""
    return _each_at_least(inputs, 3)


@op(mutates=True)
def cast_(x: Tensor, dtype: DTypeLike) -> Tensor:
    """`cast`, in place."""
    target = as_dtype(dtype)
    return x if target is x.dtype else replace(x, as_type(x, target))


flatten_ = inplace(flatten, reshapes=True)
reshape_ = inplace(reshape, reshapes=True)
reshape_.__doc__ = """`reshape`, in place: `x` itself takes the shape. A leaf that needs gradients is refused.

>>> x = paddle.zeros([2, 3])
>>> paddle.reshape_(x, [-1]) is x, x.shape
(True, paddle.Size([6]))
"""
squeeze_ = inplace(squeeze, reshapes=True)
unsqueeze_ = inplace(unsqueeze, reshapes=True)
