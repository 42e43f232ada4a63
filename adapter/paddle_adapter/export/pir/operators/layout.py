"""Making, moving, picking and placing elements."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import DataType, Tensor, as_type, certainly, is_known, reshaped, same_shape
from paddle_adapter.core.dtypes import float32, int32, int64
from paddle_adapter.export.pir.attributes import ANYWHERE
from paddle_adapter.export.pir.operators.emitting import are_known, emit, flags_as_integers, only_for, plain, retyped
from paddle_adapter.export.rewrites.layout import as_rows, expanded, flat
from paddle_adapter.export.sizes import reshape_pattern
from paddle_adapter.export.writing import Writer, Writing, like_of

Shape = tuple[Any, ...]
_END = 2**31 - 1


def _cast(w: Writing, out: Tensor, x: Tensor, dtype: Any) -> Any:
    return emit(w, "cast", out, x, dtype=out.dtype)


def _reshape(w: Writing, out: Tensor, x: Tensor, shape: Shape) -> Any:
    if same_shape(x._shape, out._shape):
        return x
    if any([certainly(size == 0) for size in out._shape]):  # `reshape` would read it as "keep this size"
        return ops.zeros(out._shape, out.dtype)
    old, new = [[size for size in one._shape if not certainly(size == 1)] for one in (x, out)]
    # These two read no shape. For other dtypes, oneDNN's passes fuse them into ops that do not exist.
    if same_shape(old, new) and not are_known(old) and x.dtype is float32:
        if len(old) == x.ndim:
            return emit(w, "unsqueeze", out, x, w.vector(_unit_axes(out)))
        if len(new) == out.ndim:
            return emit(w, "squeeze", out, x, w.vector(_unit_axes(x)))
    # Paddle's passes fuse a reshape of an image, a transpose and a matmul into a wrong result, but not a flatten.
    for start in range(out.ndim if 0 < out.ndim < x.ndim and x.dtype is float32 else 0):
        stop = start + x.ndim - out.ndim
        if same_shape(x._shape[:start] + x._shape[stop + 1 :], out._shape[:start] + out._shape[start + 1 :]):
            return emit(w, "flatten", out, x, start_axis=start, stop_axis=stop)
    return emit(w, "reshape", out, x, w.vector(reshape_pattern(x._shape, out._shape)))


def _unit_axes(x: Tensor) -> list[int]:
    return [axis for axis, size in enumerate(x._shape) if certainly(size == 1)]


def _permute(w: Writing, out: Tensor, x: Tensor, axes: Sequence[int]) -> Any:
    return x if list(axes) == sorted(axes) else emit(w, "transpose", out, x, perm=list(axes))


def _expand(w: Writing, out: Tensor, x: Tensor, shape: Shape) -> Any:
    old = [*[None] * (out.ndim - x.ndim), *x._shape]
    sizes = [-1 if before is not None and certainly(before == size) else size for before, size in zip(old, out._shape)]
    return x if set(map(repr, sizes)) <= {"-1"} and are_known(sizes) else emit(w, "expand", out, x, w.vector(sizes))


def _full(w: Writing, out: Tensor, *, shape: Shape, value: Any, dtype: DataType) -> Any:
    if out.dtype not in (float32, int32) or not is_known(value):
        return NotImplemented
    return emit(w, "full_with_tensor", out, w.vector([value], out.dtype), w.vector(shape), dtype=out.dtype)


def _arange(w: Writing, out: Tensor, *, shape: Shape, dtype: DataType) -> Any:
    bounds = [w.vector([number]) for number in (0, shape[0], 1)]
    return emit(w, "arange", retyped(out, int64), *bounds, dtype=int64, place=ANYWHERE)


class _Key:
    """A basic key as the lists that PIR's ops take. `shape` is that of the result, had no axis come or gone."""

    def __init__(self, x: Tensor, key: Any, result: Shape) -> None:
        items = list(key) if isinstance(key, tuple) else [key]
        named = sum([item is not None and item is not ... for item in items])
        at = next((at for at, item in enumerate(items) if item is ...), len(items))
        items[at : at + 1] = [slice(None)] * (x.ndim - named)
        self.axes, self.dropped, self.shape = list[int](), list[int](), list[Any]()
        self.starts, self.ends, self.steps = list[Any](), list[Any](), list[Any]()
        sizes = iter(result)
        for item in items:
            axis, size = len(self.shape), next(sizes) if item is None or isinstance(item, slice) else 1
            if item is None:
                continue
            self.shape.append(size)
            if not isinstance(item, slice):
                self.dropped.append(axis)
                start = item if is_known(item) else item + (item < 0) * x._shape[axis]
                self._add(axis, start, _END if certainly(start == -1) else start + 1, 1)
            elif not (certainly(size == x._shape[axis]) and (item.step is None or certainly(item.step == 1))):
                given = (item.start, item.stop, item.step)
                self._add(axis, *[usual if one is None else one for one, usual in zip(given, (0, _END, 1))])

    def _add(self, axis: int, *bounds: Any) -> None:
        self.axes.append(axis)
        for numbers, number in zip((self.starts, self.ends, self.steps), bounds):
            numbers.append(max(min(number, _END), -_END) if is_known(number) else number)

    @property
    def is_dense(self) -> bool:
        return all([certainly(step == 1) for step in self.steps])


def _sliced(w: Writing, out: Tensor, x: Tensor, key: Any) -> Any:
    parts = _Key(x, key, out._shape)
    if any([certainly(size == 0) for size in out._shape]):
        return ops.zeros(out._shape, out.dtype)
    if len(parts.dropped) == x.ndim and x.dtype is float32:  # oneDNN's slice cannot give a 0-D result
        parts.dropped = []
    if parts.axes and parts.is_dense:
        like = like_of(x, [size for axis, size in enumerate(parts.shape) if axis not in parts.dropped])
        flags = [1 if is_known(*ends) else -1 for ends in zip(parts.starts, parts.ends)]
        ends = w.vector(parts.starts), w.vector(parts.ends)
        x = emit(w, "slice", like, x, *ends, axes=parts.axes, infer_flags=flags, decrease_axis=parts.dropped)
    elif parts.axes:
        bounds = map(w.vector, (parts.starts, parts.ends, parts.steps))
        x = emit(w, "strided_slice", like_of(x, parts.shape), x, *bounds, axes=parts.axes)
    return x if x.ndim == out.ndim and same_shape(x._shape, out._shape) else reshaped(x, out._shape)


def _with_slice(w: Writing, out: Tensor, x: Tensor, value: Tensor, *, key: Any) -> Any:
    picked = x._array[key].shape
    if any([certainly(size == 0) for size in picked]):
        return x
    parts = _Key(x, key, picked)
    value = expanded(reshaped(value, value._shape[max(value.ndim - len(picked), 0) :]), picked)
    if not parts.axes:
        return reshaped(value, x._shape)
    inputs = x, reshaped(value, tuple(parts.shape)), *map(w.vector, (parts.starts, parts.ends, parts.steps))
    return emit(w, "set_value_with_tensor", out, *inputs, axes=parts.axes, decrease_axes=[], none_axes=[])


def _in_zeros(w: Writing, out: Tensor, x: Tensor, shape: Shape, key: Any) -> Any:
    """`pad` would take any rank, but it crashes under oneDNN."""
    if not x.ndim == out.ndim == 4 or x.dtype.kind != "f" or not same_shape(out._array[key].shape, x._shape):
        return NotImplemented
    parts, widths = _Key(out, key, x._shape), [0] * (2 * x.ndim)
    if parts.dropped or not parts.is_dense or not all([certainly(start >= 0) for start in parts.starts]):
        return NotImplemented
    for axis, start in zip(parts.axes, parts.starts):
        widths[2 * axis : 2 * axis + 2] = start, shape[axis] - x._shape[axis] - start
    if min(parts.axes, default=0) < 2:
        return NotImplemented
    volume, paddings = like_of(out, (*shape[:2], 1, *shape[2:])), w.vector([*widths[6:], *widths[4:6], 0, 0])
    settings = {"mode": "constant", "pad_value": 0.0, "data_format": "NCDHW"}
    return ops.squeeze(emit(w, "pad3d", volume, ops.unsqueeze(x, 2), paddings, **settings), 2)


def _cut(w: Writing, outs: tuple[Tensor, ...], x: Tensor, sizes: Shape, axis: int) -> Any:
    if not are_known(sizes) or 0 in sizes:
        return NotImplemented
    if len(set(sizes)) == 1:
        return emit(w, "split_with_num", list(outs), x, w.vector([axis], int32), num=len(sizes))
    return emit(w, "split", list(outs), x, w.vector(sizes), w.vector([axis], int32))


def _take_slices(w: Writing, out: Tensor, x: Tensor, index: Tensor, axis: int) -> Any:
    like = like_of(x, (*x._shape[:axis], math.prod(index._shape), *x._shape[axis + 1 :]))
    return reshaped(emit(w, "index_select", like, x, flat(index), axis=axis), out._shape)


def _take_along(w: Writing, out: Tensor, x: Tensor, index: Tensor, axis: int) -> Any:
    return emit(w, "take_along_axis", out, x, index, axis=axis) if x.dtype.kind in "if" else NotImplemented


def _scattering(op: str) -> Writer:
    """`index_put` would do, but its threads race where a position comes twice."""

    def write(w: Writing, out: Tensor, x: Tensor, values: Tensor, *indices: Tensor, how: str = "") -> Any:
        if x.dtype.kind == "c":
            parts = (
                [write(w, part(out), part(x), part(values), *indices) for part in (ops.real, ops.imag)]
                if not how
                else []
            )
            return ops.complex(*parts) if parts else NotImplemented
        table, index, rows = as_rows(x, values, indices)
        if op == "scatter":
            result = emit(w, op, table, table, index, rows, overwrite=True)
        elif op == "scatter_nd_add":
            result = emit(w, op, table, table, ops.unsqueeze(index, 1), rows)
        else:
            index = expanded(reshaped(index, (*index._shape, *[1] * (rows.ndim - 1))), rows._shape)
            reduction = {"multiply": "mul", "maximum": "amax", "minimum": "amin"}[how]
            result = emit(w, op, table, table, index, rows, axis=0, reduce=reduction, include_self=True)
        return reshaped(result, x._shape)

    return flags_as_integers(write)


def _choose(w: Writing, out: Tensor, condition: Tensor, x: Tensor, y: Tensor) -> Any:
    if x.dtype.kind == "b":
        return NotImplemented
    return emit(w, "where", out, *[expanded(one, out._shape) for one in (as_type(condition, DataType.BOOL), x, y)])


def _uniform(w: Writing, out: Tensor, *, shape: Shape, dtype: DataType, low: Any, high: Any, seed: int) -> Any:
    bounds = w.vector([low], float32), w.vector([high], float32)
    if out.dtype.kind != "f":
        return NotImplemented
    return emit(w, "uniform", out, w.vector(shape), *bounds, dtype=out.dtype, seed=seed, place=ANYWHERE)


def _normal(w: Writing, out: Tensor, *, shape: Shape, dtype: DataType, mean: Any, std: Any, seed: int) -> Any:
    if out.dtype.kind != "f":
        return NotImplemented
    unit = emit(w, "gaussian", out, w.vector(shape), mean=0.0, std=1.0, seed=seed, dtype=out.dtype, place=ANYWHERE)
    return unit * std + mean


def _integers(w: Writing, out: Tensor, *, shape: Shape, dtype: DataType, low: Any, high: Any, stream: Any) -> Any:
    if stream is not None or not certainly(low >= -_END) or not certainly(high <= _END):
        return NotImplemented
    return emit(w, "randint", retyped(out, int64), w.vector(shape), low=low, high=high, dtype=int64, place=ANYWHERE)


def _categories(w: Writing, out: Tensor, x: Tensor, *, count: Any, replacement: bool) -> Any:
    return emit(w, "multinomial", out, x, w.vector([count], int32), replacement=bool(replacement))


FOR_ANY_DTYPE: dict[str, Writer] = {"cast": _cast, "reshape": _reshape}
WRITERS: dict[str, Writer] = {
    "full": _full,
    "arange": _arange,
    "uniform": _uniform,
    "normal": _normal,
    "integers": _integers,
    "categories": _categories,
    "poisson": plain("poisson"),
    "standard_gamma": plain("standard_gamma"),
    "binomial": lambda w, out, count, prob: emit(w, "binomial", out, as_type(count, float32), as_type(prob, float32)),
    "permute": _permute,
    "expanded_copy": _expand,
    "paired": lambda w, out, x, *, dtype: emit(w, "as_complex", out, x),
    "unpaired": lambda w, out, x, *, dtype: emit(w, "as_real", out, x),
    "reverse": lambda w, out, x, axes: emit(w, "flip", out, x, axis=list(axes)) if axes else x,
    "rotate": lambda w, out, x, shifts, axes: emit(w, "roll", out, x, w.vector(shifts), axis=list(axes)) if axes else x,
    "triangle": lambda w, out, x, offset, upper: emit(w, "triu" if upper else "tril", out, x, diagonal=offset),
    "join": lambda w, out, *xs, axis: emit(w, "concat", out, list(xs), w.vector([axis], int32)),
    "pile": lambda w, out, *xs, axis: emit(w, "stack", out, list(xs), axis=axis),
    "cut": _cut,
    "sliced": _sliced,
    "take_slices": flags_as_integers(_take_slices),
    "take_along": _take_along,
    "true_coordinates": only_for("bif", plain("nonzero")),
    "choose": _choose,
    "with_slice": _with_slice,
    "in_zeros": flags_as_integers(_in_zeros),
    "with_values_at": _scattering("scatter"),
    "add_at": _scattering("scatter_nd_add"),
    "reduced_at": _scattering("put_along_axis"),
}
