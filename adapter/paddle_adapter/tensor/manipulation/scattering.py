"""Writing at the positions that a tensor of indices names. Of several writes to one position, the last wins."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import wraps
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    IntsLike,
    Number,
    Tensor,
    as_axis,
    as_shape,
    as_type,
    broadcast,
    broadcast_shapes,
    check_kind,
    copy,
    differ,
    filled_like,
    inplace,
    invalid,
    op,
    out_of_range,
    primitive,
    reshaped,
    scalar_on,
    summed,
    untracked,
    widen,
    write,
    write_out,
    wrong_type,
)
from paddle_adapter.core.dtypes import bool_, int64
from paddle_adapter.core.inplace import needs_history
from paddle_adapter.tensor.manipulation.axes import moved
from paddle_adapter.tensor.manipulation.calls import or_axis_second
from paddle_adapter.tensor.manipulation.gathering import coordinates, index_vector
from paddle_adapter.tensor.manipulation.positions import (
    add_at,
    add_at_zeros,
    as_index,
    open_grid,
    outside,
    put_at,
    take_at,
    update_at,
)
from paddle_adapter.tensor.manipulation.shapes import flat
from paddle_adapter.tensor.manipulation.slices import sliced
from paddle_adapter.tensor.manipulation.subscripts import as_value, fitted, setitem
from paddle_adapter.tensor.search.where import true_positions
from paddle_backends.extras import indexing

__all__ = [
    "index_add",
    "index_add_",
    "index_fill",
    "index_fill_",
    "index_put",
    "index_put_",
    "put_along_axis",
    "scatter",
    "scatter_",
    "scatter_add",
    "scatter_add_",
    "scatter_nd",
    "scatter_nd_add",
    "scatter_reduce",
]

_REDUCTIONS = {
    "assign": "assign",
    "add": "add",
    "sum": "add",
    "mean": "mean",
    "mul": "multiply",
    "multiply": "multiply",
    "prod": "multiply",
    "amax": "maximum",
    "amin": "minimum",
}


def _reduction_gradients(g: Tensor, x: Tensor, values: Tensor, indices: Sequence[Tensor], out: Tensor, how: str) -> Any:
    if how != "multiply":  # ties share the gradient evenly
        kept, won = as_type(x == out, g.dtype), as_type(values == take_at(out, *indices), g.dtype)
        share = g / add_at(kept, won, *indices)
        return share * kept, take_at(share, *indices) * won
    # A factor's gradient is the product of the others, in which a zero cannot be divided out.
    is_zero = values == 0
    zeros, factors = as_type(is_zero, int64), ops.where(is_zero, 1, values)
    product = _reduced_at(x, factors, *indices, how=how)
    other_zeros = take_at(add_at_zeros(zeros, *indices, shape=x._shape), *indices) - zeros
    vanishing = ops.where(is_zero, values, 0)
    lone_zero = take_at(add_at_zeros(vanishing, *indices, shape=x._shape), *indices) - vanishing
    scale = ops.where(other_zeros == 0, 1, ops.where(other_zeros == 1, lone_zero, 0))
    others, own = (
        take_at(product, *indices) / factors * scale,
        _reduced_at(filled_like(x, 1), values, *indices, how=how),
    )
    if g.dtype.kind == "c":
        others, own = ops.conj(others), ops.conj(own)
    return g * own, take_at(g, *indices) * others


@primitive(joint=_reduction_gradients, wide=True)
def _reduced_at(b: Backend, x: Array, values: Array, *indices: Array, how: str) -> Array:
    out = b.copy(x)
    indexing.reduce_at(b, out, indices, values, how)
    return out


_writable: ContextVar[Tensor | None] = ContextVar("writable", default=None)
"""The target of the running in-place twin, if it needs no history: updating it spares a copy of all the rest."""


def _update(
    x: Tensor, values: Tensor, indices: Sequence[Tensor], how: str, include_self: bool, axis: int = 0
) -> Tensor:
    """`x` with `values` combined into it. The first index is for `axis`."""
    front = moved(x, (axis,), (0,)) if axis else x
    if _writable.get() is x and (how == "assign" or (how == "add" and include_self and not x.dtype.is_half)):
        update_at(indexing.put_at if how == "assign" else indexing.add_at, front, values, indices)
        return x
    out = _combine(front, values, indices, how, include_self)
    return copy(moved(out, (0,), (axis,))) if axis else out


def _updating(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """Like `inplace`, for an op that goes through `_update`."""
    through_copy = inplace(function)

    @wraps(function)
    def twin(*args: Any, **kwargs: Any) -> Tensor:
        has_memory = args and args[0]._backend.holds_data and args[0]._backend.strided_views
        if not has_memory or needs_history(*args, *kwargs.values()):
            return through_copy(*args, **kwargs)
        x = args[0]
        token = _writable.set(x)
        try:
            result = function(*args, **kwargs)
        finally:
            _writable.reset(token)
        return x if result is x else write(x, result)

    twin.__doc__ = through_copy.__doc__
    return op(aliases=vars(function)["aliases"], name=through_copy.__name__, mutates=True)(twin)


def _combine(x: Tensor, values: Tensor, indices: Sequence[Tensor], how: str, include_self: bool) -> Tensor:
    if how == "assign":
        return put_at(x, values, *indices)
    b = x._backend
    if how in ("maximum", "minimum"):
        check_kind(f"Scattering the {how}", x, "bif")
    if not include_self:
        neutral = scalar_on(b, int(how == "multiply"), x.dtype)
        x = put_at(x, untracked(values) if how in ("maximum", "minimum") else neutral, *indices)
        if how in ("maximum", "minimum") and x.dtype.kind == "f":  # or the stand-in would tie with the winner
            x = put_at(x, scalar_on(b, -math.inf if how == "maximum" else math.inf, x.dtype), *indices)
    if how == "add":
        return add_at(x, values, *indices)
    if how != "mean":
        return _reduced_at(x, values, *indices, how=how)
    counts = add_at_zeros(scalar_on(b, 1, int64), *indices, shape=x._shape)
    counts = counts + 1 if include_self else ops.where(counts == 0, 1, counts)
    total = add_at(widen(x), widen(values), *indices)
    counts = as_type(counts, total.dtype)
    return as_type(total // counts if x.dtype.kind == "i" else total / counts, x.dtype)


def _put_along(
    name: str, x: Tensor, indices: Tensor, values: Any, axis: int, reduce: str, include_self: bool, spreads: bool
) -> Tensor:
    if not isinstance(indices, Tensor):
        raise wrong_type(f"The index of {name} must be a Tensor, not {type(indices).__name__}")
    shape, given = x._shape, indices._shape
    if len(shape) != len(given):
        raise invalid(f"{name} needs indices of the rank of {list(shape)}, but got {list(given)}")
    if reduce not in _REDUCTIONS:
        raise invalid(f"The reduce of {name} must be one of {list(_REDUCTIONS)}, not {reduce!r}")
    at, index, source = as_axis(axis, len(shape), name), as_index(name, indices), as_value(x, values)
    if not shape:
        return reshaped(_put_along(name, flat(x), flat(index), flat(source), 0, reduce, include_self, True), ())
    if any([size < used for other, (size, used) in enumerate(zip(shape, given)) if other != at]):
        raise RuntimeError(f"{name} got indices of shape {list(given)} for {list(shape)} and axis {at}")
    if spreads and not given[at] > shape[at]:
        index = fitted(index, (*shape[:at], given[at], *shape[at + 1 :]))
    if not spreads and source.ndim and source._shape != given:
        if source.ndim != len(given) or any(map(operator.lt, source._shape, given)):
            raise RuntimeError(f"{name} got indices of shape {list(given)} for values of shape {list(source._shape)}")
        source = sliced(source, key=(*[slice(0, size) for size in given], ...))
    try:
        return _update(x, fitted(source, index._shape), open_grid(index, at), _REDUCTIONS[reduce], include_self)
    except IndexError:
        raise (out_of_range if spreads else RuntimeError)(outside(name, indices, shape[at : at + 1])) from None


@op
def put_along_axis(
    arr: Tensor,
    indices: Tensor,
    values: Tensor | Number,
    axis: int,
    reduce: str = "assign",
    include_self: bool = True,
    broadcast: bool = True,
) -> Tensor:
    """A copy with `values` assigned to, or reduced into, the elements that `take_along_axis` would read.

    `reduce` is "assign", "add", "mul", "mean", "amax" or "amin"; `include_self=False` leaves the old element out of it.
    Unless `broadcast=False`, `indices` broadcasts over the other axes, so one index can write to every row:

    >>> paddle.put_along_axis(paddle.zeros([2, 2]), paddle.to_tensor([[1]]), 9.0, axis=1).tolist()
    [[0.0, 9.0], [0.0, 9.0]]
    """
    return _put_along("put_along_axis", arr, indices, values, axis, reduce, include_self, broadcast)


@op
def scatter_add(input: Tensor, dim: int, index: Tensor, src: Tensor) -> Tensor:
    """A copy with each element of `src` added at its index along an axis."""
    return _put_along("scatter_add", input, index, src, dim, "add", True, False)


@op
def scatter_reduce(
    input: Tensor, dim: int, index: Tensor, src: Tensor, reduce: str, *, include_self: bool = True
) -> Tensor:
    """A copy with each element of `src` reduced into its index by "sum", "prod", "mean", "amax" or "amin"."""
    return _put_along("scatter_reduce", input, index, src, dim, reduce, include_self, False)


def _scatter_elements(
    x: Tensor,
    dim: int,
    index: Tensor,
    src: Any = None,
    reduce: str | None = None,
    out: Tensor | None = None,
    value: Any = None,
) -> Tensor:
    if (src is None) == (value is None):
        raise wrong_type("scatter needs exactly one of src and value")
    source = value if src is None else src
    return write_out(out, _put_along("scatter", x, index, source, dim, reduce or "assign", True, False))


def _check_updates(name: str, x: Tensor, updates: Tensor, shape: tuple[int, ...]) -> None:
    if updates.dtype is not x.dtype:
        raise wrong_type(f"{name} needs updates of dtype {x.dtype.label}, but got {updates.dtype.label}")
    if differ(updates._array.shape, shape):
        raise invalid(f"{name} needs updates of shape {list(shape)}, but got {list(updates._shape)}")


@op(aliases={"dim": None})
@or_axis_second(_scatter_elements)
def scatter(
    x: Tensor,
    index: Tensor,
    updates: Tensor,
    overwrite: bool = True,
    name: str | None = None,
    out: Tensor | None = None,
) -> Tensor:
    """A copy whose rows at `index` are `updates`, or without `overwrite` the sums of their updates.

    The sums leave out the row's old values. With `overwrite`, the last of a repeated index wins. PyTorch's form
    `scatter(x, dim, index, src)` writes single elements.

    >>> x, index, updates = paddle.to_tensor([9, 9, 9]), paddle.to_tensor([0, 0]), paddle.to_tensor([1, 2])
    >>> paddle.scatter(x, index, updates).tolist(), paddle.scatter(x, index, updates, overwrite=False).tolist()
    ([2, 9, 9], [3, 9, 9])
    """
    rows = index_vector("scatter", index)
    shape, count, given = x._array.shape, rows._array.shape, updates._array.shape
    if count and given and given[0] > count[0]:
        updates = sliced(updates, key=(slice(0, count[0]), ...))
    elif not count and len(given) == len(shape):
        rows, count = flat(rows), (1,)
    _check_updates("scatter", x, updates, count + shape[1:])
    try:
        result = _update(x, updates, (rows,), "assign" if overwrite else "add", False)
    except IndexError:
        raise out_of_range(outside("scatter", index, x._shape[:1])) from None
    return result if out is None else write_out(out, result)


@op
def scatter_nd_add(x: Tensor, index: Tensor, updates: Tensor, name: str | None = None) -> Tensor:
    """A copy with `updates` added to the slices that `gather_nd` would read."""
    indices = coordinates("scatter_nd_add", x, index)
    _check_updates("scatter_nd_add", x, updates, (*index._shape[:-1], *x._shape[len(indices) :]))
    if not indices:
        return x + summed(updates, axes=tuple(range(index.ndim - 1)))
    try:
        return add_at(x, updates, *indices)
    except IndexError:
        raise out_of_range(outside("scatter_nd_add", index, x._shape[: len(indices)])) from None


@op
def scatter_nd(index: Tensor, updates: Tensor, shape: IntsLike, name: str | None = None) -> Tensor:
    """`scatter_nd_add` into zeros of `shape`."""
    zeros = broadcast(scalar_on(updates._backend, 0, updates.dtype), shape=as_shape(shape, "scatter_nd"))
    return scatter_nd_add(zeros, index, updates)


def _at_slices(name: str, how: str, x: Tensor, values: Tensor, index: Tensor, at: int) -> Tensor:
    try:
        return _update(x, moved(values, (at,), (0,)) if values.ndim else values, (index,), how, True, at)
    except IndexError:
        raise invalid(outside(name, index, x._shape[at : at + 1])) from None


@op(aliases={"source": "value"})
@or_axis_second(lambda x, axis, index, value, alpha=1, name=None: index_add(x, index, axis, value, alpha))
def index_add(x: Tensor, index: Tensor, axis: int, value: Tensor, alpha: Number = 1, name: str | None = None) -> Tensor:
    """A copy with the slices of `alpha * value` added at `index` along an axis."""
    at, index = as_axis(axis, x.ndim, "index_add"), flat(index_vector("index_add", index))
    _check_updates("index_add", x, value, (*x._shape[:at], *index._shape, *x._shape[at + 1 :]))
    return _at_slices("index_add", "add", x, value if alpha == 1 else as_type(value * alpha, x.dtype), index, at)


@op
@or_axis_second(lambda x, axis, index, value: index_fill(x, index, axis, value))
def index_fill(x: Tensor, index: Tensor, axis: int, value: Tensor | Number, name: str | None = None) -> Tensor:
    """A copy with one value throughout the slices at `index` along an axis."""
    filler = as_value(x, value)
    if filler.ndim:
        if any([size != 1 for size in filler._shape]):
            raise invalid(f"The value of index_fill must be one number, but has shape {list(filler._shape)}")
        filler = reshaped(filler, ())
    return _at_slices(
        "index_fill", "assign", x, filler, as_index("index_fill", index), as_axis(axis, x.ndim, "index_fill")
    )


@op(aliases={"values": "value"})
def index_put(
    x: Tensor, indices: Sequence[Tensor], value: Tensor, accumulate: bool = False, name: str | None = None
) -> Tensor:
    """A copy with `value` assigned or added to `x[indices]`."""
    if not accumulate:
        return setitem(x if _writable.get() is x else copy(x), tuple(indices), value)
    positions = [
        part
        for index in indices
        for part in (true_positions(index) if index.dtype is bool_ else [as_index("index_put", index)])
    ]
    if len(positions) > x.ndim:
        raise invalid(f"index_put got {len(positions)} indices for the shape {list(x._shape)}")
    shape = broadcast_shapes("index_put", *[index._shape for index in positions])
    return _update(x, fitted(as_value(x, value), (*shape, *x._shape[len(positions) :])), positions, "add", True)


index_add_ = _updating(index_add)
index_fill_ = _updating(index_fill)
index_put_ = _updating(index_put)
put_along_axis_ = _updating(put_along_axis)
scatter_ = _updating(scatter)
scatter_add_ = _updating(scatter_add)
