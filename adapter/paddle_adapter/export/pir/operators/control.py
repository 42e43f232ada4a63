"""Branches, loops and tensor arrays.

PIR's arrays change in place. Each write and block hands on the next version all the same, since Paddle
would otherwise merge, drop or reorder ops around the change.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, is_known, reshaped
from paddle_adapter.core.dtypes import float32, int32, int64
from paddle_adapter.export.pir.operators.emitting import emit, own_copy, plain
from paddle_adapter.export.writing import Writer, Writing, like_of
from paddle_adapter.graph.nodes import Graph, Slot, Source, is_array
from paddle_adapter.graph.trial import shape_only

Tensors = list[Tensor]
_NO_SUCH_FUNCTION = 2**31 - 1
"""Paddle looks a PyLayer's backward up by number, among those of the running process."""


def _keep(w: Writing, result: Tensor) -> None:
    """Paddle drops an op whose results nothing reads, even one that asserts. It drops no in-place op."""
    w.emit("assign_", [result], {}, result, has_effect=True)


def _copied(w: Writing, values: Sequence[Tensor]) -> Tensors:
    """Paddle frees or overwrites what enters a loop or leaves a block, even the memory of a constant or an input."""
    return [x if is_array(x) else own_copy(w, x) for x in values]


def _block(w: Writing, function: Callable[..., Tensors], likes: Sequence[Tensor] = ()) -> Graph:
    """A copy takes a float out of oneDNN's layout, which Paddle does not follow past the end of a block."""

    def with_plain_results(*arguments: Tensor) -> Tensors:
        return [own_copy(w, x) if x.dtype is float32 and not is_array(x) else x for x in function(*arguments)]

    return w.block(with_plain_results, likes)


def _varies(source: Source) -> bool:
    """Whether it comes from a feed or a loop's variable, and not from parameters and constants alone."""
    pending, seen = [source], set()
    while pending:
        if isinstance(slot := pending.pop(), Slot) and slot not in seen:
            if slot.node is None:
                return True
            seen.add(slot)
            pending += slot.node.inputs
    return False


def _branch(w: Writing, outs: Tensors, condition: Tensor, *arms: Callable[[], Tensors]) -> Tensors:
    if w.feeds and not _varies(w.source(condition)):  # Paddle's predictor would try to fold the branch, and fail
        condition = condition & (emit(w, "numel", shape_only((), int64), w.feeds[0]) >= 0)
    blocks = [_block(w, arm) for arm in arms]
    if not any([node.type == "assert" for block in blocks for node in block.walk()]):
        return _copied(w, emit(w, "if", tuple(outs), condition, *blocks))
    blocks = [replace(block, outputs=[*block.outputs, w.source(condition)]) for block in blocks]
    *results, witness = emit(w, "if", (*outs, like_of(condition)), condition, *blocks)
    _keep(w, witness)
    return _copied(w, results)


def _loop(w: Writing, outs: Tensors, body: Callable[..., Tensors], condition: Tensor, *state: Tensor) -> Tensors:
    return _copied(w, emit(w, "while", tuple(outs), condition, *_copied(w, state), _block(w, body, outs)))


def _py_layer(w: Writing, outs: Tensors, forward: Callable[[], Tensors], *inputs: Tensor) -> Tensors:
    block, w.trains = _block(w, forward), True  # the ops inside had switched it off
    inputs += (*w.feeds[:1],)  # Paddle's predictor fails as it folds one that reads only parameters
    return _copied(w, emit(w, "pylayer", tuple(outs), *inputs, block, backward_function_id=_NO_SUCH_FUNCTION))


def _array_write(w: Writing, out: Tensor, array: Tensor, index: Tensor, x: Tensor) -> Tensor:
    return emit(w, "array_write_", out, array, x, reshaped(index, (1,)))


def _array_read(w: Writing, out: Tensor, array: Tensor, index: Tensor) -> Tensor:
    return emit(w, "array_read", out, array, reshaped(index, (1,)))


def _joined_one_by_one(w: Writing, out: Tensor, array: Tensor, axis: int) -> Tensor:
    """Paddle's predictor refuses to concatenate an array whose items differ in size."""
    count = reshaped(emit(w, "array_length", shape_only([1], int64), array), ())

    def turn(at: Tensor, joined: Tensor) -> Tensors:
        item = _array_read(w, like_of(out), array, at)
        return [at + 1 < count, at + 1, emit(w, "concat", like_of(out), [joined, item], w.vector([axis], int32))]

    start = w.scalar(1), _array_read(w, like_of(out), array, w.scalar(0))
    return _loop(w, list(map(like_of, start)), turn, count > 1, *start)[1]


def _array_join(w: Writing, out: Tensor, array: Tensor, *, axis: int, stack: bool) -> Any:
    if not stack and not is_known(*array._shape[axis : axis + 1]):
        return _joined_one_by_one(w, out, array, axis)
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
    "py_layer": _py_layer,
    "array_create": lambda w, out: emit(w, "create_array", out, dtype=out.dtype),
    "array_length": plain("array_length"),
    "array_read": _array_read,
    "array_copy": plain("assign_array"),
    "array_pop": lambda w, outs, array, index: emit(w, "array_pop", tuple(outs), array, index=index),
    "array_write": _array_write,
    "array_join": _array_join,
}
