"""Working on many arrays at once."""

import math
from collections.abc import Callable, Sequence
from typing import TypeAlias

from paddle_backends.blocks import blocks
from paddle_backends.extras import extra
from paddle_backends.protocol import Array, Backend
from paddle_backends.thresholds import PASS_BLOCK

Row: TypeAlias = Sequence[Array]
"""A weight, its gradient and its states, of one shape and dtype."""
Rule: TypeAlias = Callable[..., Row]
"""An elementwise function from the arrays of a row to the new weight and states.

It may get them by `-=` and the like, which spare a copy in some libraries and make a new array in others.
"""


def apply_rule(b: Backend, rule: Rule, rows: Sequence[Row], l2: float) -> None:
    """Update rows of one dtype by `rule`, with `l2` times each weight added to its gradient."""

    def apply(weight: Array, grad: Array, *states: Array) -> None:
        results = rule(weight, weight * l2 + grad if l2 else grad, *states)
        for array, result in zip((weight, *states), results):
            if result is not array:
                b.assign(array, ..., result)

    # A call costs more than a small array's arithmetic, so rules with state run once on all of those joined.
    small: list[Row] = []
    if len(rows) > 2 and len(rows[0]) > 2:
        small, rows = split_small(b, rows)
    if small:
        columns = list(zip(*small))
        flats = [flatten_together(b, column) for column in columns]
        b.scope().run(apply, *flats)
        del columns[1], flats[1]
        write_rows_back(b, flats, columns)
    if rows:
        apply_in_blocks(b, apply, rows)


@extra
def split_small(b: Backend, rows: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    """The rows that are worth joining, and the others."""
    return [], list(rows)


@extra
def flatten_together(b: Backend, arrays: Sequence[Array]) -> Array:
    """The elements of all the arrays, in a new 1-D one."""
    return b.xp.concat([b.xp.reshape(array, (-1,)) for array in arrays])


@extra
def write_rows_back(b: Backend, flats: Sequence[Array], columns: Sequence[Sequence[Array]]) -> None:
    """Undo `flatten_together`, for each of several columns whose arrays have the same shapes."""
    for flat, column in zip(flats, columns):
        stop = 0
        for array in column:
            start, stop = stop, stop + math.prod(array.shape)
            b.assign(array, ..., b.xp.reshape(flat[start:stop], array.shape))


@extra
def apply_in_blocks(b: Backend, apply: Callable[..., None], rows: Sequence[Row]) -> None:
    """Call `apply` on each row, in pieces whose temporaries stay in the cache."""
    for row in rows:
        if b.strided_views and b.place == "cpu" and math.prod(row[0].shape) > PASS_BLOCK:
            for block in blocks(row[0].shape, PASS_BLOCK):
                b.scope().run(apply, *[array[block] for array in row])
        else:
            b.scope().run(apply, *row)


@extra
def squared_norms(b: Backend, arrays: Sequence[Array]) -> list[float]:
    """The sum of each array's squared magnitudes, in float32 or wider."""
    return [b.scope().run(lambda x: float(b.xp.sum(b.xp.abs(b.widen(x)) ** 2)), array) for array in arrays]


@extra
def scaled_copies(b: Backend, arrays: Sequence[Array], factor: float) -> list[Array]:
    """Each array times `factor`, in new memory of its dtype."""
    return [b.scope().run(lambda x: b.xp.astype(b.as_array(b.widen(x) * factor), x.dtype), array) for array in arrays]
