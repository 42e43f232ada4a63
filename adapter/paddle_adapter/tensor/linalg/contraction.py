"""Contracting labelled axes: `einsum` and `tensordot`."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import count, repeat
from operator import attrgetter
from typing import Any, NamedTuple

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    Tensor,
    as_axis,
    as_int,
    as_ints,
    as_type,
    asserted,
    copy,
    invalid,
    is_known,
    op,
    permuted,
    primitive,
    smallest,
    summed,
    widen,
    wrong_type,
)
from paddle_adapter.core.dtypes import dtype_of
from paddle_adapter.core.memory import is_contiguous
from paddle_adapter.tensor.linalg.matrices import require
from paddle_adapter.tensor.linalg.matrix_product import Shape, conjugate, in_one_dtype, route
from paddle_backends.extras.layout import permute, reshape

_SIZE_WHEN_UNKNOWN = 8
"""Only the order of contraction depends on it."""
_UNNAMED = 0x100
"""Where the characters that label unnamed axes start."""
_TENSORS = repeat(Tensor)
_shape_of = attrgetter("_array.shape")


def _bad_equation(problem: str) -> ValueError:
    return asserted(f"Invalid equation for einsum: {problem}")


class _Layout(NamedTuple):
    """How a pair becomes a stack of matrix products."""

    x_axes: tuple[int, ...] | None
    """None, here and below, if the axes are in order already."""
    y_axes: tuple[int, ...] | None
    out_axes: tuple[int, ...] | None
    batch_rank: int
    inner_rank: int
    is_flat: bool
    """Whether the rows, the columns and the inner sum have one axis each."""


def _reordering(labels: Sequence[str], wanted: Sequence[str]) -> tuple[int, ...] | None:
    return None if list(labels) == list(wanted) else tuple(map(labels.index, wanted))


@lru_cache(maxsize=1024)
def _layout(left: str, right: str, result: str) -> _Layout:
    batch = [label for label in result if label in left and label in right]
    inner = [label for label in left if label not in result]
    rows = [label for label in left if label not in right]
    columns = [label for label in right if label not in left]
    return _Layout(
        _reordering(left, batch + rows + inner),
        _reordering(right, batch + inner + columns),
        _reordering(batch + rows + columns, result),
        len(batch),
        len(inner),
        len(inner) == len(rows) == len(columns) == 1,
    )


@primitive(
    lambda g, y, left, right, result: _contracted(g, conjugate(y), left=result, right=right, result=left),
    lambda g, x, left, right, result: _contracted(conjugate(x), g, left=left, right=result, result=right),
)
def _contracted(b: Backend, x: Array, y: Array, *, left: str, right: str, result: str) -> Array:
    """Each label occurs once in two or three of `left`, `right` and `result`, with one size."""
    x_axes, y_axes, out_axes, batch_rank, inner_rank, is_flat = _layout(left, right, result)
    x, y = permute(b, x, x_axes) if x_axes else x, permute(b, y, y_axes) if y_axes else y
    multiply = route(b, dtype_of(b, x.dtype))
    if is_flat:
        out = multiply(x, y)
    else:
        x_shape, split = x.shape, x.ndim - inner_rank
        batch, rows, columns = x_shape[:batch_rank], x_shape[batch_rank:split], y.shape[batch_rank + inner_rank :]
        inner = math.prod(x_shape[split:])
        x, y = reshape(b, x, (*batch, math.prod(rows), inner)), reshape(b, y, (*batch, inner, math.prod(columns)))
        out = reshape(b, multiply(x, y), (*batch, *rows, *columns))
    return permute(b, out, out_axes) if out_axes else out


class _Plan(NamedTuple):
    reductions: list[tuple[int, list[tuple[int, int]], tuple[int, ...]]]
    """Operands to simplify first: the position, the diagonals to take, and the axes to sum over."""
    pairs: list[tuple[int, int, str, str, str]]
    """Two positions to pop, in turn, and the labels of both and of the result, which is appended."""
    labels: str
    """Those of the last operand left."""


@lru_cache(maxsize=1024)
def _plan(name: str, terms: tuple[str, ...], result: str, shapes: tuple[Shape, ...]) -> _Plan:
    sizes: dict[str, int] = {}
    for term, shape in zip(terms, shapes):
        for label, size in zip(term, shape):
            known = sizes.setdefault(label, size)
            if size != shape[term.index(label)] or (known != size and known != 1 and size != 1):
                shown = " and ".join(str(list(shape)) for shape in shapes)
                raise asserted(f"{name} cannot match the sizes {known} and {size}, in {shown}")
            if known != size and known == 1:
                sizes[label] = size
    # An axis that broadcasts has one element, so summing over it just removes it.
    full = [
        {label for label, size in zip(term, shape) if size == sizes[label] or size != 1}
        for term, shape in zip(terms, shapes)
    ]
    uses = Counter([*result, *[label for labels in full for label in labels]])
    reductions, live = [], []
    for position, term in enumerate(terms):
        diagonals, unique = _diagonals(term)
        dropped = [label for label in unique if label not in full[position] or uses[label] == 1]
        live.append("".join([label for label in unique if label not in dropped]))
        if live[-1] != term:
            reductions.append((position, diagonals, tuple(map(unique.index, dropped))))
    pairs = []
    for first, second in _order(live, result, sizes):
        right, left = live.pop(second), live.pop(first)
        needed = result + "".join(live)
        shared_first = sorted(dict.fromkeys(left + right), key=lambda label: not (label in left and label in right))
        live.append("".join([label for label in shared_first if label in needed]) if live else result)
        pairs.append((second, first, left, right, live[-1]))
    return _Plan(reductions, pairs, live[0])


def _diagonals(labels: str) -> tuple[list[tuple[int, int]], str]:
    """The pairs of axes to take diagonals over, in turn, until no label repeats; and the labels then left."""
    for first, label in enumerate(labels):
        if label in labels[first + 1 :]:
            later, unique = _diagonals(labels.replace(label, "", 2) + label)
            return [(first, labels.index(label, first + 1)), *later], unique
    return [], labels


def _order(terms: list[str], result: str, sizes: dict[str, int]) -> list[list[int]]:
    """The positions of each pair to contract, for the fewest multiplications."""
    if len(terms) < 3:
        return [[0, 1]][: len(terms) - 1]
    import opt_einsum

    known = {label: max(size, 1) if is_known(size) else _SIZE_WHEN_UNKNOWN for label, size in sizes.items()}
    search = opt_einsum.paths.optimal if len(terms) < 5 else opt_einsum.paths.greedy
    return [sorted(pair) for pair in search([frozenset(term) for term in terms], frozenset(result), known)]


def _summed(x: Tensor, axes: tuple[int, ...]) -> Tensor:
    return ops.any(x, axes) if x.dtype.kind == "b" else summed(x, axes=axes)


def contract(name: str, operands: Sequence[Tensor], terms: tuple[str, ...], result: str) -> Tensor:
    """The product of `operands`, whose axes have the labels of `terms`, summed over those not in `result`."""
    return _carry_out(name, _plan(name, terms, result, tuple(map(_shape_of, operands))), operands, result)


def _carry_out(name: str, plan: _Plan, operands: Sequence[Tensor], result: str) -> Tensor:
    leader, live, is_mixed = operands[0], [*operands], False
    for x in operands:
        if x.dtype is not leader.dtype:
            leader, is_mixed = in_one_dtype(name, leader, x)[0], True
    dtype = leader.dtype
    if is_mixed or dtype.is_half:
        live = [*map(widen, map(as_type, operands, repeat(dtype)))]
    for position, diagonals, axes in plan.reductions:
        x = live[position]
        for first, second in diagonals:
            x = ops.diagonal(x, 0, first, second)
        live[position] = _summed(x, axes) if axes else x
    for second, first, left, right, labels in plan.pairs:
        y, x = live.pop(second), live.pop(first)
        live.append(_contracted(x, y, left=left, right=right, result=labels))
    out = live[0]
    if not plan.pairs:
        is_whole = out is operands[0] and list(plan.labels) == list(result) and is_contiguous(out)
        out = permuted(out, axes=tuple(map(plan.labels.index, result)))
        out = out if is_whole else copy(out)  # as in Paddle, a view only if there was nothing to do
    return as_type(out, dtype)


def _parse(equation: str, ranks: tuple[int, ...]) -> tuple[tuple[str, ...], str]:
    """One label for each axis of the operands and of the result. Case does not matter, as in Paddle."""
    inputs, arrow, result = equation.lower().replace(" ", "").partition("->")
    terms = inputs.split(",")
    if len(terms) != len(ranks):
        raise _bad_equation(f"{equation!r} names {len(terms)} operands, but got {len(ranks)}")
    for term in (*terms, result):
        if not all([label.isalpha() for label in term.replace("...", "", 1)]):
            raise _bad_equation(f"{term!r} may hold only letters and one ellipsis")
    hidden = [rank - len(term.replace("...", "")) for term, rank in zip(terms, ranks)]
    for term, rank, spare in zip(terms, ranks, hidden):
        if spare < 0 or (spare and "..." not in term):
            raise _bad_equation(f"{term!r} does not fit an operand of {rank} dimensions")
    if not arrow:
        result = "..." + "".join(sorted([label for label in inputs if label.isalpha() and inputs.count(label) == 1]))
    if unknown := set(result) - set(inputs + "."):
        raise _bad_equation(f"no operand has the result's labels {sorted(unknown)}")
    free = (chr(code) for code in count(_UNNAMED) if chr(code) not in inputs)
    unnamed = "".join([next(free) for _ in range(max(hidden))])
    full = [term.replace("...", unnamed[len(unnamed) - spare :]) for term, spare in zip(terms, hidden)]
    return tuple(full), result.replace("...", unnamed)


def _on_diagonals(x: Tensor, labels: str, result: str) -> Tensor:
    """`x` with the labels of `result`, which repeats some: zeros, but where their positions agree."""
    if len(labels) == len(result):
        return x
    extra = max(at for at, label in enumerate(result) if label in result[:at])
    x = _on_diagonals(x, labels, result[:extra] + result[extra + 1 :])
    first = result.index(result[extra])
    return ops.diag_embed(ops.moveaxis(x, first, -1), 0, first, extra)


@lru_cache(maxsize=1024)
def _einsum_plan(equation: str, *shapes: Shape) -> tuple[_Plan, str, str]:
    """The plan, and the labels of the result without and with repeats."""
    terms, result = _parse(equation, tuple(map(len, shapes)))
    unique = "".join(dict.fromkeys(result))
    return _plan("einsum", terms, unique, shapes), unique, result


@op
def einsum(equation: str, *operands: Tensor) -> Tensor:
    """The sum of products that `equation` spells in Einstein's notation.

    Each letter names an axis, and those that are absent after `->` are summed. `...` stands for the other axes.

    >>> x = paddle.to_tensor([[1.0, 2.0], [3.0, 4.0]])
    >>> paddle.einsum("ij,ij->i", x, x).tolist()
    [5.0, 25.0]
    """
    if not isinstance(equation, str) or not all(map(isinstance, operands, _TENSORS)):
        shown = [type(argument).__name__ for argument in (equation, *operands)]
        raise wrong_type(f"einsum takes a string and then tensors, but got {shown}")
    plan, unique, result = _einsum_plan(equation, *map(_shape_of, operands))
    out = _carry_out("einsum", plan, operands, unique)
    return out if unique == result else _on_diagonals(out, unique, result)


def _paired_axes(axes: Any) -> tuple[tuple[int, ...], tuple[int, ...]]:
    if not isinstance(axes, list | tuple) and not getattr(axes, "ndim", 0):
        number = as_int(axes, "The axes of tensordot")
        require(not number < 0, "tensordot needs a number of axes of 0 or more")
        return tuple(range(-number, 0)), tuple(range(number))
    if isinstance(axes, Tensor) and axes.ndim == 1:
        axes = as_ints(axes, "The axes of tensordot")
    elif isinstance(axes, Tensor):
        axes = [axes[at] for at in range(smallest(axes._shape[0], 2))]
    nested = len(axes) and (isinstance(axes[0], list | tuple) or getattr(axes[0], "ndim", 0))
    sides = [as_ints(side, "The axes of tensordot") for side in (list(axes)[:2] if nested else [axes])]
    of_x, of_y = sides[0], sides[-1]
    return of_x + of_y[len(of_x) :], of_y + of_x[len(of_y) :]


@lru_cache(maxsize=256)
def _tensordot_labels(
    x_rank: int, y_rank: int, of_x: tuple[int, ...], of_y: tuple[int, ...]
) -> tuple[tuple[str, str], str]:
    left = [chr(_UNNAMED + axis) for axis in range(x_rank)]
    right = [chr(_UNNAMED + x_rank + axis) for axis in range(y_rank)]
    if len(of_x) > min(x_rank, y_rank):
        raise invalid(f"tensordot cannot contract {len(of_x)} axes of tensors of {x_rank} and {y_rank} dimensions")
    for x_axis, y_axis in zip(of_x, of_y):
        right[as_axis(y_axis, y_rank, "tensordot")] = left[as_axis(x_axis, x_rank, "tensordot")]
    result = [label for label in left + right if (left + right).count(label) == 1]
    if len(result) != x_rank + y_rank - 2 * len(of_x):
        raise invalid(f"tensordot got an axis twice in {list(of_x)} or {list(of_y)}")
    return ("".join(left), "".join(right)), "".join(result)


@op
def tensordot(x: Tensor, y: Tensor, axes: int | Sequence[Any] | Tensor = 2, name: str | None = None) -> Tensor:
    """The sum of products over paired axes: a number of them, one list for both tensors, or a list for each."""
    return contract("tensordot", (x, y), *_tensordot_labels(x.ndim, y.ndim, *_paired_axes(axes)))
