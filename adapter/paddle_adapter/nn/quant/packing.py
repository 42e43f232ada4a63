"""The order in which Paddle stores quantized weights, so that its checkpoints mean the same here.

It is the order that tensor cores read: a few columns take turns in tiles of 64 rows, and the rows of each
matrix instruction are shuffled. Levels are stored without a sign, two to a byte where they have 4 bits.
"""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import DataType, Tensor, as_type, full_on, invalid, permuted, reshaped

_ORDER = (0, 2, 1, 3, 5, 6, 4)
_INVERSE = (0, 2, 1, 3, 6, 4, 5)


def _tiles(rows: int, columns: int, bits: int) -> tuple[int, ...]:
    """The axes of the transposed weight that `_ORDER` rearranges."""
    if rows % 64 != 0 or columns % 16 != 0:
        raise invalid(f"A quantized weight needs a multiple of 64 rows and of 16 columns, not {[rows, columns]}")
    turns = 16 // bits
    return (columns // turns, turns, rows // 64, 8 // turns, turns, 4, 2)


def packed(levels: Tensor, bits: int) -> Tensor:
    """Whole numbers [in, out] as int8 [out * bits / 8, in]."""
    rows, columns = levels._shape
    unsigned = as_type(levels + 2 ** (bits - 1), DataType.UINT8)
    stored = ops.flatten(permuted(reshaped(unsigned.mT, _tiles(rows, columns, bits)), axes=_ORDER))
    if bits == 4:
        stored = stored[::2] + stored[1::2] * 16
    return as_type(reshaped(stored, (columns * bits // 8, rows)), DataType.INT8)


def unpacked(weight: Tensor, bits: int) -> Tensor:
    """The inverse of `packed`, as int8 [out, in]."""
    columns, rows = weight._shape[0] * 8 // bits, weight._shape[1]
    if bits == 8:
        levels = weight + -128  # which wraps
    else:
        levels = (ops.stack([weight, weight >> 4], -1) & full_on(weight._backend, (), 15, weight.dtype)) - 8
    tiles = _tiles(rows, columns, bits)
    return reshaped(permuted(reshaped(levels, tuple([tiles[axis] for axis in _ORDER])), axes=_INVERSE), (columns, rows))
