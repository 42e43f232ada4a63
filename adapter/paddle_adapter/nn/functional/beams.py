"""Reading whole sequences out of a beam search."""

from __future__ import annotations

from paddle_adapter.core import Array, Backend, Tensor, check_kind, copy, invalid, op, primitive, same_as_first
from paddle_adapter.nn.functional.shared import check_same_shape

__all__ = ["gather_tree"]

_WORTH_A_STEP = 256


@primitive(None, None, like=same_as_first)
def _traced(b: Backend, ids: Array, parents: Array) -> Array:
    xp, (steps, batch, width) = b.xp, ids.shape
    stride, spots = batch * width, xp.arange(steps * batch * width)
    links = xp.astype(xp.reshape(parents, (-1,))[stride:], spots.dtype, copy=False)
    if steps > 1 and (xp.min(links) < 0 or xp.max(links) >= width):
        raise invalid(f"gather_tree needs parents in [0, {width})")
    # Each spot leads from a beam `reach` spots later to its ancestor in this step.
    spots[:-stride] = spots[:-stride] // width * width + links
    if stride >= _WORTH_A_STEP:
        for start in range((steps - 2) * stride, -1, -stride):
            spots[start : start + stride] = xp.take(spots, spots[start + stride : start + 2 * stride] - stride)
    else:  # in fewer calls, as the reach doubles each round
        reach = stride
        while reach < steps * stride:
            spots[:-reach] = xp.take(spots, spots[reach:] - reach)
            reach *= 2
    return xp.reshape(xp.take(xp.reshape(ids, (-1,)), spots), ids.shape)


@op
def gather_tree(ids: Tensor, parents: Tensor) -> Tensor:
    """The tokens on the path to each final beam, from the tokens and parent beams [steps, batch, beams]."""
    check_kind("gather_tree", parents, "i")
    check_same_shape("gather_tree", ids, parents)
    if ids.ndim != 3:
        raise invalid(f"gather_tree needs [steps, batch, beams], but got the shape {list(ids._shape)}")
    if 0 in ids._shape:
        return copy(ids)
    return _traced(ids, parents)
