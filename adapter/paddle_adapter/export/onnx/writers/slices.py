"""Reading and writing slices, and padding."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from paddle_adapter.core import Tensor, certainly, is_known
from paddle_adapter.export.onnx.table import END, is_one, node, numeric, with_size, writes
from paddle_adapter.export.onnx.writers.layout import expand, join, reshape
from paddle_adapter.export.writing import Writing, like_of
from paddle_adapter.tensor.manipulation.slices import along
from paddle_backends.unknown import either, largest, smallest


def _spelt_out(rank: int, key: Sequence[Any]) -> list[Any]:
    """`key` with an item for each axis, and no ellipsis."""
    items = [*key] if any([item is ... for item in key]) else [*key, ...]
    rest = [slice(None)] * (rank - sum([item is not None and item is not ... for item in items]))
    return [one for item in items for one in (rest if item is ... else [item])]


def _items(rank: int, key: Sequence[Any]) -> list[Any]:
    return [item for item in _spelt_out(rank, key) if item is not None]


def _parts(shape: Sequence[Any], key: Sequence[Any]) -> list[tuple[Any, Any, Any]]:
    """The start, stop and step of `key` on each axis."""
    parts = []
    for size, item in zip(shape, _items(len(shape), key)):
        if isinstance(item, slice):
            start, stop, step = item.start, item.stop, item.step
            parts.append((0 if start is None else start, size if stop is None else stop, 1 if step is None else step))
        else:
            start = either(item < 0, item + size, item)
            parts.append((start, start + 1, 1))
    return parts


def _is_whole(size: Any, start: Any, stop: Any, step: Any) -> bool:
    return certainly(start == 0) and certainly(stop == size) and is_one(step)


def _lengths(x: Tensor, key: Sequence[Any], picked: Sequence[Any]) -> list[Any]:
    """The shape `picked` of `x[key]`, with just the axes of `x`."""
    rest, lengths = list(picked), []
    for item in _spelt_out(x.ndim, key):
        if item is None:
            rest.pop(0)
        else:
            lengths.append(rest.pop(0) if isinstance(item, slice) else 1)
    return lengths


@writes("sliced")
def _sliced(w: Writing, out: Tensor, x: Tensor, key: Sequence[Any]) -> Tensor:
    items = _items(x.ndim, key)
    lengths, shape, cuts = _lengths(x, key, out._shape), list(x._shape), []
    for axis, (item, (start, stop, step)) in enumerate(zip(items, _parts(x._shape, key))):
        if isinstance(item, slice) and not _is_whole(shape[axis], start, stop, step):
            cuts.append((start, END if certainly(stop == shape[axis]) else stop, axis, step))
            shape[axis] = lengths[axis]
    if cuts:
        starts, ends, axes, steps = zip(*cuts)
        strides = None if all(map(is_one, steps)) else steps
        x = node(w, "Slice", like_of(x, shape), x, starts=starts, ends=ends, axes=axes, steps=strides)
    for axis, item in reversed(list(enumerate(items))):
        if not isinstance(item, slice):
            del shape[axis]
            x = node(w, "Gather", like_of(x, shape), x, w.scalar(item), axis=axis)
    return reshape(w, x, out._shape) if x.ndim < out.ndim else x


def _placed(w: Writing, x: Tensor, value: Tensor, parts: Sequence[Any], axis: int = 0) -> Tensor:
    """`x` with `value` in the `parts` of the axes from `axis` on."""
    if axis == x.ndim:
        return value
    (start, stop, step), size, length = parts[axis], x._shape[axis], value._shape[axis]
    if _is_whole(size, start, stop, step):
        return _placed(w, x, value, parts, axis + 1)

    if not is_known(size, start):  # then the key is as its user gave it
        start = either(start < 0, largest(start + size, 0), smallest(start, size))

    def piece(first: Any, last: Any, step: Any, count: Any) -> Tensor:
        return _sliced(w, like_of(x, with_size(x._shape, axis, count)), x, along(axis, slice(first, last, step)))

    value = _placed(w, piece(start, stop, step, length), value, parts, axis + 1)
    if is_one(step):
        stop = start + length
        before = [] if certainly(start == 0) else [piece(0, start, 1, start)]
        after = [] if certainly(stop == size) else [piece(stop, size, 1, size - stop)]
        return join(w, x, *before, value, *after, axis=axis)
    line = w.write("arange", like_of(w.scalar(0), [length])) * step + start
    index = expand(w, reshape(w, line, [length, *[1] * (x.ndim - axis - 1)]), value._shape)
    return node(w, "ScatterElements", x, x, index, value, axis=axis)


@writes("with_slice")
def _with_slice(w: Writing, out: Tensor, x: Tensor, value: Tensor, key: Sequence[Any]) -> Tensor:
    picked = x._array[key].shape
    return _placed(w, x, reshape(w, expand(w, value, picked), _lengths(x, key, picked)), _parts(x._shape, key))


def pad(w: Writing, x: Tensor, widths: Sequence[tuple[Any, Any]], value: Any = 0, mode: str | None = None) -> Tensor:
    x, (before, after) = numeric(x), zip(*widths)
    like = like_of(x, [size + first + last for size, first, last in zip(x._shape, before, after)])
    fill = w.scalar(value, x.dtype) if value else None
    return node(w, "Pad", like, x, pads=before + after, constant_value=fill, mode=mode)


@writes("in_zeros")
def _in_zeros(w: Writing, out: Tensor, x: Tensor, shape: Any, key: Sequence[Any]) -> Tensor:
    parts = _parts(out._shape, key)
    if x.ndim and x.ndim == out.ndim and all([item is ... or isinstance(item, slice) for item in key]):
        pairs = zip(parts, x._shape)
        if all(
            [
                is_one(step) and certainly(start >= 0) and certainly(stop - start == size)
                for (start, stop, step), size in pairs
            ]
        ):
            return pad(w, x, [(start, size - stop) for (start, stop, _), size in zip(parts, out._shape)])
    return _with_slice(w, out, w.write("full", out, value=0), x, key)


@writes("pad_from_inside")
def _pad_from_inside(w: Writing, out: Tensor, x: Tensor, widths: Any, mode: str) -> Any:
    name = {"reflect": "reflect", "replicate": "edge"}.get(mode)
    widths = [*widths, *[(0, 0)] * (x.ndim - len(widths))]
    too_wide = [is_known(size, *pair) and max(pair) >= size for pair, size in zip(widths, x._shape)]
    return NotImplemented if name is None or any(too_wide) else pad(w, x, widths, mode=name)
