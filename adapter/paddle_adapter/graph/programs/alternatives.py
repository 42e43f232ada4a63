"""What is known of a result that may come from either of two branches, or from any turn of a loop."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from paddle_adapter.core import Tensor, fresh_size, invalid, is_known, same_shape
from paddle_adapter.core.nests import leaves, refilled
from paddle_adapter.graph.inference import infer
from paddle_adapter.graph.nodes import Graph, Holds, Node, Slot, holds
from paddle_adapter.graph.programs.value import AnyTensor
from paddle_adapter.graph.trial import Call, outline, shape_only


def either(name: str, first: Any, second: Any) -> Tensor:
    """What is known of a result that may be either of two slots or tensors."""
    if (holds(first) is Holds.TENSOR) != (holds(second) is Holds.TENSOR):
        raise invalid(f"A result of {name} may be a tensor or a tensor array, but must always be the same of the two")
    typical = [x for x in (first, second) if holds(x) is not Holds.EMPTY_ARRAY] or [first]
    shapes = [x._shape if isinstance(x, AnyTensor) else x.shape for x in typical]
    shown = f"{first.dtype.label}{list(shapes[0])} or {second.dtype.label}{list(shapes[-1])}"
    if first.dtype is not second.dtype:
        raise RuntimeError(f"(PreconditionNotMet) A result of {name} needs one dtype, but may be {shown}")
    if len(shapes[0]) != len(shapes[-1]):
        raise invalid(f"A result of {name} needs one number of dimensions, but may be {shown}")
    like = outline(first, common_shape(shapes))
    like.stop_gradient = first.stop_gradient and second.stop_gradient
    vars(like)["_holds"] = holds(typical[0])
    return like


def common_shape(shapes: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    return tuple([sizes[0] if same_shape(sizes[1:], sizes[:-1]) else fresh_size() for sizes in zip(*shapes)])


def after_any_turn(body: Graph, likes: list[Tensor]) -> list[Tensor]:
    """What is known of a loop's variables, given `likes` for its start and first turn.

    A size that a turn changes may change others in later turns, so the body is inferred again until none does.
    """
    shapes = [slot.shape for slot in body.inputs]
    while any([_known(like._shape) != _known(shape) for like, shape in zip(likes, shapes)]):
        shapes = [like._shape for like in likes]
        for like, shape in zip(likes, _inferred_again(body, shapes)):
            if holds(like) is Holds.TENSOR and len(shape) == like.ndim:
                like._array = like._array.like(common_shape([like._shape, shape]))
    return likes


def _known(shape: tuple[int, ...]) -> list[int | None]:
    return [size if is_known(size) else None for size in shape]


def _inferred_again(graph: Graph, inputs: Sequence[tuple[int, ...]]) -> list[tuple[int, ...]]:
    """The shapes of the outputs, for inputs of these shapes."""
    changed = {id(slot): shape for slot, shape in zip(graph.inputs, inputs) if _known(shape) != _known(slot.shape)}

    def shape_of(source: Any) -> tuple[int, ...]:
        return changed.get(id(source), source.shape if isinstance(source, Slot) else source._shape)

    for node in graph.nodes:
        if changed.keys().isdisjoint(map(id, node.inputs)):
            continue
        shapes = [tuple([fresh_size() for _ in slot.shape]) for slot in node.outputs]
        if node.traceable:
            likes = {id(source): shape_only(shape_of(source), source.dtype) for source in node.inputs}
            arguments = refilled((node.args, node.kwargs), [likes[id(x)] for x in _sources(node)], Slot | Tensor)
            with suppress(ValueError):  # it needs values, which only the first inference had
                shapes = [x._shape for x in leaves(infer(Call(node.function, *arguments)), Tensor)]
        changed.update(zip(map(id, node.outputs), shapes))
    return list(map(shape_of, graph.outputs))


def _sources(node: Node) -> list[Any]:
    return leaves((node.args, node.kwargs), Slot | Tensor)
