"""Tensors as text."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from paddle_adapter.core import Tensor, to_host, wrong_type

__all__ = ["set_printoptions"]


@dataclass
class PrintOptions:
    precision: int = 8
    threshold: int = 1000
    edgeitems: int = 3
    sci_mode: bool = False
    linewidth: int = 80


options = PrintOptions()


def set_printoptions(
    precision: int | None = None,
    threshold: int | None = None,
    edgeitems: int | None = None,
    sci_mode: bool | None = None,
    linewidth: int | None = None,
) -> None:
    """Change how tensors print. One of more than `threshold` elements shows `edgeitems` at each end of an axis."""
    given = {name: value for name, value in locals().items() if value is not None}
    for name, value in given.items():
        if not isinstance(value, int) or value < 0:
            raise wrong_type(f"set_printoptions needs an integer of 0 or more for {name}, not {value!r}")
    vars(options).update(given)


def _number(value: Any) -> str:
    form = f".{options.precision}{'e' if options.sci_mode else 'f'}"
    if isinstance(value, complex):
        return f"({value.real:{form}}{value.imag + 0.0:+{form}}j)"
    if not isinstance(value, float):
        return str(value)
    is_whole = value.is_integer() or abs(value) == np.inf
    return f"{value:.0f}." if is_whole and not options.sci_mode else format(value, form)


def _is_negative(value: complex) -> bool:
    return (value.real, value.imag) < (0, 0)


def _edges(length: int) -> list[int]:
    """The positions that a summary shows along one axis."""
    count = options.edgeitems
    return list(range(length)) if length <= 2 * count else [*range(count), *range(length - count, length)]


def _nested(values: Any, shape: tuple[int, ...], indent: int, cell: Callable[[Any], str], width: int) -> str:
    if not shape:
        return cell(values)
    parts = [_nested(item, shape[1:], indent + 1, cell, width) for item in values]
    if len(parts) < shape[0]:
        parts.insert(options.edgeitems, "...")
    if len(shape) == 1:
        count = max(1, (options.linewidth - indent) // (width + 2))
        parts = [", ".join(parts[start : start + count]) for start in range(0, len(parts), count)]
    return "[" + ("," + "\n" * max(len(shape) - 1, 1) + " " * (indent + 1)).join(parts) + "]"


def values_text(x: Tensor, indent: int) -> str:
    """The values of `x` in Paddle's layout, where the numbers at the edges alone set the column width."""
    array = to_host(x)
    edges = array[np.ix_(*map(_edges, array.shape))] if array.ndim and array.size else array
    samples = edges.ravel().tolist()
    width = max(map(len, map(_number, samples)), default=0)
    signed = any(map(_is_negative, samples))

    def cell(value: Any) -> str:
        text = _number(value)
        return (f" {text}" if signed and len(text) < width and not _is_negative(value) else text).ljust(width)

    shown = edges if array.size > options.threshold else array
    return _nested(shown.tolist(), array.shape, indent, cell, width)


def tensor_text(x: Tensor) -> str:
    head = f"Tensor(shape={list(x.shape)}, dtype={x.dtype.label}, place={x.place}, stop_gradient={x.stop_gradient}"
    return f"{head},\n       {values_text(x, 7)})" if x._backend.holds_data else f"{head})"
