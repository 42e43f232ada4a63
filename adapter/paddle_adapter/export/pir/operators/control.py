"""Branches, loops and tensor arrays.

PIR's arrays change in place, so each version of one of ours is the same array there, and no block hands it on.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, reshaped
from paddle_adapter.core.dtypes import int32, int64
from paddle_adapter.export.pir.operators.emitting import emit, plain
from paddle_adapter.export.refusal import Refusal
from paddle_adapter.export.writing import Writer, Writing
from paddle_adapter.graph.nodes import Holds, holds
from paddle_adapter.graph.trial import shape_only

Tensors = list[Tensor]


def _is_array(x: Tensor) -> bool:
    return holds(x) is not Holds.TENSOR


def _branch(w: Writing, outs: Tensors, condition: Tensor, *arms: Callable[[], Tensors]) -> Tensors:
    blocks = [w.block(arm) for arm in arms]
    pairs = enumerate(zip(blocks[0].outputs, blocks[1].outputs))
    shared = {at: first for at, (first, second) in pairs if first is second and _is_array(outs[at])}
    blocks = [replace(one, outputs=[x for at, x in enumerate(one.outputs) if at not in shared]) for one in blocks]
    likes = tuple([out for at, out in enumerate(outs) if at not in shared])
    results = iter(emit(w, "if", likes, condition, *blocks))
    return [w.stand_in(shared[at]) if at in shared else next(results) for at in range(len(outs))]


def _loop(w: Writing, outs: Tensors, body: Callable[..., Tensors], condition: Tensor, *state: Tensor) -> Tensors:
    def with_arrays(tensors: Any) -> Tensors:
        rest = iter(tensors)
        return [x if _is_array(x) else next(rest) for x in state]

    def turn(*tensors: Tensor) -> Tensors:
        condition, *following = body(*with_arrays(tensors))
        if any([_is_array(old) and w.source(old) is not w.source(new) for old, new in zip(state, following)]):
            raise Refusal("its body replaces a list of tensors with another list")
        return [condition, *[x for x in following if not _is_array(x)]]

    likes = tuple([out for out in outs if not _is_array(out)])
    start = [x for x in state if not _is_array(x)]
    return with_arrays(emit(w, "while", likes, condition, *start, w.block(turn, likes)))


def _array_write(w: Writing, out: Tensor, array: Tensor, index: Tensor, x: Tensor) -> Tensor:
    handle: Any = w.source(array)
    handle.shape, handle.stop_gradient = out._shape, handle.stop_gradient and w.source(x).stop_gradient
    w.emit("array_write_", [array, x, reshaped(index, (1,))], {}, out, has_effect=True)
    return array


def _array_join(w: Writing, out: Tensor, array: Tensor, *, axis: int, stack: bool) -> Any:
    return emit(w, "array_to_tensor", (out, shape_only([-1], int32)), array, axis=axis, use_stack=bool(stack))[0]


def _assert(w: Writing, out: None, condition: Tensor) -> None:
    w.emit("assert", [condition, [ops.cast(condition, int64)]], {"summarize": 20}, (), has_effect=True)


def _detach(w: Writing, out: Tensor, x: Tensor) -> Tensor:
    result = emit(w, "assign", out, x)
    w.source(result).stop_gradient = True
    return result


WRITERS: dict[str, Writer] = {
    "shape": plain("shape64"),
    "detach": _detach,
    "assert": _assert,
    "branch": _branch,
    "loop": _loop,
    "array_create": lambda w, out: emit(w, "create_array", out, dtype=out.dtype),
    "array_length": plain("array_length"),
    "array_read": lambda w, out, array, index: emit(w, "array_read", out, array, reshaped(index, (1,))),
    "array_write": _array_write,
    "array_join": _array_join,
}
