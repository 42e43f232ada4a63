"""Reading at the positions that a tensor of indices names. Negative ones count from the end."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    IntLike,
    Tensor,
    all_below,
    any_true,
    as_axis,
    as_ints,
    broadcast,
    check_kind,
    copy,
    differ,
    either,
    invalid,
    op,
    out_of_range,
    primitive,
    reshaped,
    same_shape,
    write_out,
)
from paddle_adapter.core.dtypes import int64
from paddle_adapter.tensor.manipulation.calls import or_axis_second
from paddle_adapter.tensor.manipulation.joining import check_alike
from paddle_adapter.tensor.manipulation.positions import (
    as_index,
    outside,
    take_along,
    take_at,
    take_slices,
)
from paddle_adapter.tensor.manipulation.shapes import flat, with_unit_axes
from paddle_backends.extras import indexing

__all__ = [
    "gather",
    "gather_nd",
    "index_sample",
    "index_select",
    "multiplex",
    "shard_index",
    "take",
    "take_along_axis",
    "take_along_dim",
]


def index_vector(name: str, index: Tensor) -> Tensor:
    """An index of shape `[]` or `[n]`, from one of those or `[n, 1]`."""
    shape = index._array.shape
    if len(shape) > 1:
        if len(shape) > 2 or shape[1] != 1:
            raise invalid(f"The index of {name} must have shape [], [n] or [n, 1], not {list(shape)}")
        index = with_unit_axes(index, shape=shape[:1])
    return index if index.dtype is int64 else as_index(name, index)


@primitive(None, linked=False, view=True)
def _column(b: Backend, index: Array, *, at: int) -> Array:
    return index[..., at]


def coordinates(name: str, x: Tensor, index: Tensor) -> list[Tensor]:
    """One index for each leading axis of `x`, from the last axis of `index`."""
    if not index.ndim or index._shape[-1] > x.ndim:
        raise invalid(f"{name} got an index of shape {list(index._shape)} for a tensor of shape {list(x._shape)}")
    index = as_index(name, index)
    return [_column(index, at=at) for at in range(index._array.shape[-1])]


def _select(name: str, x: Tensor, index: Tensor, axis: Any, error: Callable[[str], Exception]) -> Tensor:
    shape = x._array.shape
    at = as_axis(axis, len(shape), name)
    try:
        return take_slices(x if shape else flat(x), index, at)
    except IndexError:
        raise error(outside(name, index, shape[at : at + 1])) from None


def _gather_elements(x: Tensor, dim: int, index: Tensor, out: Tensor | None = None) -> Tensor:
    return write_out(out, take_along_axis(x, index, dim, False))


@op(aliases={"dim": None})
@or_axis_second(_gather_elements)
def gather(
    x: Tensor, index: Tensor, axis: IntLike | None = None, name: str | None = None, out: Tensor | None = None
) -> Tensor:
    """The slices at `index` along an axis. PyTorch's form `gather(x, dim, index)` takes single elements.

    `index` is a vector or a 0-D tensor, and `axis` defaults to 0. For single elements, see `take_along_axis`.

    >>> paddle.gather(paddle.to_tensor([[1, 2], [3, 4], [5, 6]]), paddle.to_tensor([2, 0])).tolist()
    [[5, 6], [1, 2]]
    """
    taken = _select("gather", x, index_vector("gather", index), 0 if axis is None else axis, out_of_range)
    return taken if out is None else write_out(out, taken)


@op
@or_axis_second(lambda x, axis, index, name=None: index_select(x, index, axis))
def index_select(x: Tensor, index: Tensor, axis: int = 0, name: str | None = None) -> Tensor:
    """The slices at a vector of indices along an axis.

    The result is a copy. `index` comes before `axis`, and may repeat.

    >>> paddle.index_select(paddle.to_tensor([[1, 2, 3]]), paddle.to_tensor([2, 2, 0]), axis=1).tolist()
    [[3, 3, 1]]
    """
    return _select("index_select", x, flat(index_vector("index_select", index)), axis, invalid)


@op
def take(x: Tensor, index: Tensor, mode: str = "raise", name: str | None = None) -> Tensor:
    """The elements at row-major positions. Outside the tensor, a position may "raise", "wrap" or "clip"."""
    if mode not in ("raise", "wrap", "clip"):
        raise invalid(f"The mode of take must be 'raise', 'wrap' or 'clip', not {mode!r}")
    x, index = flat(x), as_index("take", index)
    if mode != "raise" and x._shape[0] > 0:
        index = index % x._shape[0] if mode == "wrap" else ops.clip(index, 0, x._shape[0] - 1)
    return _select("take", x, index, 0, invalid)


@op
def gather_nd(x: Tensor, index: Tensor, name: str | None = None) -> Tensor:
    """The slices whose coordinates on the leading axes lie along the last axis of `index`.

    >>> paddle.gather_nd(paddle.to_tensor([[1, 2], [3, 4]]), paddle.to_tensor([[0, 1], [1, 0]])).tolist()
    [2, 3]
    """
    indices = coordinates("gather_nd", x, index)
    if not indices:
        return copy(broadcast(x, shape=(*index._shape[:-1], *x._shape)))
    try:
        return take_at(x, *indices)
    except IndexError:
        raise invalid(outside("gather_nd", index, x._shape[: len(indices)])) from None


def _broadcast_beside(x: Tensor, other: tuple[int, ...], axis: int) -> Tensor:
    own = x._array.shape
    shape = tuple([size if at == axis else either(size == 1, other[at], size) for at, size in enumerate(own)])
    return x if same_shape(shape, own) else broadcast(x, shape=shape)


@op(aliases={"index": "indices"})
def take_along_axis(arr: Tensor, indices: Tensor, axis: int, broadcast: bool = True) -> Tensor:
    """For each index, the element at that position of `axis` and at the index's own position on the others.

    `indices` has the rank of `arr`. On the other axes the two broadcast; with `broadcast=False` they do not, as in
    PyTorch's `gather`.

    >>> paddle.take_along_axis(paddle.to_tensor([[1, 2], [3, 4]]), paddle.to_tensor([[1], [0]]), axis=1).tolist()
    [[2], [3]]
    """
    shape, wanted = arr._array.shape, indices._array.shape
    if len(shape) != len(wanted):
        raise invalid(f"take_along_axis needs indices of the rank of {list(shape)}, but got {list(wanted)}")
    at, index = as_axis(axis, len(shape), "take_along_axis"), as_index("take_along_axis", indices)
    if not shape:
        return reshaped(take_along_axis(flat(arr), flat(index), 0), ())
    if shape != wanted and (shape[:at] != wanted[:at] or shape[at + 1 :] != wanted[at + 1 :]):
        if broadcast:
            arr, index = _broadcast_beside(arr, wanted, at), _broadcast_beside(index, shape, at)
        misfit = operator.ne if broadcast else operator.lt
        if any([misfit(*sizes) for other, sizes in enumerate(zip(arr._shape, index._shape)) if other != at]):
            message = f"take_along_axis got indices of shape {list(wanted)} for {list(shape)} and axis {at}"
            raise invalid(message) if broadcast else RuntimeError(message)
    try:
        return take_along(arr, index, axis=at)
    except IndexError:
        raise out_of_range(outside("take_along_axis", indices, shape[at : at + 1])) from None


@op
def index_sample(x: Tensor, index: Tensor) -> Tensor:
    """From each row of a matrix, the elements at that row of `index`.

    >>> paddle.index_sample(paddle.to_tensor([[1, 2, 3], [4, 5, 6]]), paddle.to_tensor([[2], [0]])).tolist()
    [[3], [4]]
    """
    if x.ndim != 2 or index.ndim != 2 or x._shape[0] != index._shape[0]:
        raise invalid(f"index_sample needs matrices with equal rows, but got {list(x._shape)} and {list(index._shape)}")
    try:
        return take_along(x, as_index("index_sample", index), axis=1)
    except IndexError:
        raise invalid(outside("index_sample", index, x._shape[1:])) from None


@primitive(lambda g, mask: _only_rows(g, mask), None, shielded=False)
def _only_rows(b: Backend, x: Array, mask: Array) -> Array:
    out = b.xp.zeros(x.shape, dtype=x.dtype)
    indexing.copy_rows(b, out, x, mask)
    return out


def _to_each_input(g: Tensor, chosen: Tensor, wanted: Sequence[bool]) -> list[Tensor | None]:
    return [_only_rows(g, chosen == at) if want else None for at, want in enumerate(wanted, -1)]


@primitive(joint=_to_each_input, shielded=False)
def _chosen_rows(b: Backend, chosen: Array, *xs: Array) -> Array:
    out = b.xp.empty(xs[0].shape, dtype=xs[0].dtype)
    for at, x in enumerate(xs):
        indexing.copy_rows(b, out, x, chosen == at)
    return out


@op
def multiplex(inputs: Sequence[Tensor], index: Tensor, name: str | None = None) -> Tensor:
    """Row `i` of the input that `index[i]` names, for each `i`."""
    check_alike("multiplex", inputs)
    chosen, shape = flat(index_vector("multiplex", index)), inputs[0]._shape
    if not shape or any([differ(x._shape, shape) for x in inputs]):
        raise invalid(f"multiplex needs inputs with rows, all of one shape, not {[list(x._shape) for x in inputs]}")
    count = chosen._shape[0]
    if count > shape[0]:
        raise invalid(f"multiplex got {count} indices for inputs of {shape[0]} rows")
    if not all_below(chosen, len(inputs)):
        raise invalid(outside("multiplex", index, [len(inputs), shape[0]]))
    return _chosen_rows(chosen, *(inputs if count == shape[0] else [x[:count] for x in inputs]))


@op
def shard_index(input: Tensor, index_num: int, nshards: int, shard_id: int, ignore_value: int = -1) -> Tensor:
    """Each index relative to the start of shard `shard_id`, or `ignore_value` if it lies in another shard."""
    check_kind("shard_index", input, "i")
    settings = [index_num, nshards, shard_id, ignore_value]
    index_num, nshards, shard_id, ignore_value = as_ints(settings, "A setting of shard_index")
    if not 0 <= shard_id < nshards:
        raise invalid(f"shard_index got shard_id {shard_id}, which is outside the range [0, {nshards})")
    if any_true((input < 0) | (input >= index_num)):
        raise invalid(outside("shard_index", input, [index_num]))
    size = -(-index_num // nshards)
    local = input - shard_id * size
    return ops.where((local >= 0) & (local < size), local, ignore_value)


take_along_dim = take_along_axis
