"""Branches, loops, and tensor arrays as sequences."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from paddle_adapter.core import Tensor
from paddle_adapter.export.onnx.opsets import element_type
from paddle_adapter.export.onnx.table import node, writes
from paddle_adapter.export.onnx.writers.layout import reshape
from paddle_adapter.export.writing import Writing, like_of
from paddle_adapter.graph.nodes import Slot


@writes("array_create")
def _array_create(w: Writing, out: Tensor) -> Tensor:
    return node(w, "SequenceEmpty", out, dtype=element_type(out.dtype))


def _is_new_array(w: Writing, x: Tensor) -> bool:
    source = w.source(x)
    return isinstance(source, Slot) and source.node is not None and source.node.type == "SequenceEmpty"


def _typed(w: Writing, values: Sequence[Tensor], likes: Sequence[Tensor]) -> list[Tensor]:
    """An empty list learns its dtype from what is put in it later, but a sequence needs one from the start."""
    return [_array_create(w, like) if _is_new_array(w, x) else x for x, like in zip(values, likes, strict=True)]


@writes("branch")
def _branch(w: Writing, outs: Sequence[Tensor], condition: Tensor, *arms: Callable[[], Any]) -> Any:
    if not outs:
        return []
    if_true, if_false = [w.block(lambda arm=arm: _typed(w, arm(), outs)) for arm in arms]
    return node(w, "If", list(outs), condition, then_branch=if_true, else_branch=if_false)


@writes("loop")
def _loop(w: Writing, outs: Sequence[Tensor], body: Callable[..., Any], condition: Tensor, *state: Tensor) -> Any:
    if not outs:
        return []
    likes = [like_of(w.scalar(0)), like_of(condition), *map(like_of, outs)]
    turn = w.block(lambda count, going, *state: body(*state), likes)
    return node(w, "Loop", list(outs), None, condition, *_typed(w, state, outs), body=turn)


@writes("array_length")
def _array_length(w: Writing, out: Tensor, array: Tensor) -> Tensor:
    return reshape(w, node(w, "SequenceLength", w.scalar(0), array), out._shape)


@writes("array_read")
def _array_read(w: Writing, out: Tensor, array: Tensor, index: Tensor) -> Tensor:
    return node(w, "SequenceAt", out, array, index)


@writes("array_write")
def _array_write(w: Writing, out: Tensor, array: Tensor, index: Tensor, x: Tensor) -> Tensor:
    if _is_new_array(w, array):
        return node(w, "SequenceConstruct", out, x)

    def replaced() -> list[Tensor]:
        return [node(w, "SequenceInsert", out, node(w, "SequenceErase", out, array, index), x, index)]

    def appended() -> list[Tensor]:
        return [node(w, "SequenceInsert", out, array, x, index)]

    return _branch(w, [out], index < _array_length(w, index, array), replaced, appended)[0]


@writes("array_pop")
def _array_pop(w: Writing, outs: Sequence[Tensor], array: Tensor, index: int) -> list[Tensor]:
    return [node(w, kind, out, array, w.scalar(index)) for kind, out in zip(("SequenceErase", "SequenceAt"), outs)]


@writes("array_join")
def _array_join(w: Writing, out: Tensor, array: Tensor, axis: int, stack: bool) -> Tensor:
    return node(w, "ConcatFromSequence", out, array, axis=axis, new_axis=int(stack))
