"""Reading whole sequences out of a beam search."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, any_true, arange_on, as_type, broadcast, check_kind, copy, invalid, op
from paddle_adapter.nn.functional.shared import check_same_shape

__all__ = ["gather_tree"]


@op
def gather_tree(ids: Tensor, parents: Tensor) -> Tensor:
    """The tokens on the path to each final beam, from the tokens and parent beams [steps, batch, beams]."""
    check_kind("gather_tree", parents, "i")
    check_same_shape("gather_tree", ids, parents)
    if ids.ndim != 3:
        raise invalid(f"gather_tree needs [steps, batch, beams], but got the shape {list(ids._shape)}")
    if not ids._backend.holds_data or 0 in ids._shape:
        return copy(ids)
    width, links = ids._shape[2], parents[1:]
    if any_true((links < 0) | (links >= width)):
        raise invalid(f"gather_tree needs parents in [0, {width})")
    path = [broadcast(arange_on(ids._backend, width), shape=ids._shape[1:])]
    for link in reversed(ops.unbind(as_type(parents, path[0].dtype))[1:]):
        path.append(ops.take_along_axis(link, path[-1], 1))
    return ops.take_along_axis(ids, ops.stack(path[::-1]), 2)
