"""Branches, loops and tensor arrays, in the one form that writers take.

The format's table has these, where each function writes into the block that it is called in:

    branch(writing, outs, condition, if_true, if_false)   each of the two gives a list of tensors
    loop(writing, outs, body, condition, *state)          body(*state) gives the next condition and state
    array_create(writing, out)                            array_length(writing, out, array)
    array_read(writing, out, array, index)                array_write(writing, out, array, index, x)
    array_join(writing, out, array, axis=, stack=)        array_pop(writing, outs, array, index=)
    shape(writing, out, x)

Conditions and indices are 0-D. `assert(writing, None, condition)` may be absent. A format that trains also has
`detach(writing, out, x)` and `py_layer(writing, outs, forward, *inputs)`, and one whose arrays change in place
`array_copy(writing, out, array)`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_type
from paddle_adapter.core.basic import reshaped
from paddle_adapter.core.dtypes import bool_, int64
from paddle_adapter.export.refusal import Refusal
from paddle_adapter.export.writing import Writing, like_of
from paddle_adapter.graph.nodes import Holds, Node, is_array

Outs = list[Tensor]


def _truth(condition: Tensor) -> Tensor:
    return as_type(reshaped(condition, ()) if condition.ndim else condition, bool_)


def _index(w: Writing, at: Any) -> Tensor:
    return as_type(reshaped(at, ()) if at.ndim else at, int64) if isinstance(at, Tensor) else w.scalar(at)


def _array_like(item: Tensor) -> Tensor:
    vars(like := like_of(item))["_holds"] = Holds.ARRAY
    return like


def _as_array(w: Writing, like: Tensor, x: Any) -> Tensor:
    """Lowering turns an array into a list for as long as it knows the length."""
    if not isinstance(x, list):
        return x
    array = w.write("array_create", like)
    for at, item in enumerate(x):
        array = w.write("array_write", like, array, w.scalar(at), item)
    return array


def _like(w: Writing, outs: Outs, values: Sequence[Any]) -> Outs:
    return [_as_array(w, out, x) for out, x in zip(outs, values, strict=True)]


def _branch(w: Writing, outs: Outs, condition: Tensor, *arms: Callable[[], Outs]) -> Any:
    if (fixed := w.known(condition)) is not None:
        return arms[0 if fixed.all() else 1]()
    return w.write("branch", outs, _truth(condition), *[lambda arm=arm: _like(w, outs, arm()) for arm in arms])


def _loop(w: Writing, outs: Outs, body: Callable[..., Outs], condition: Tensor, *state: Tensor) -> Any:
    def turn(*state: Tensor) -> Outs:
        condition, *following = body(*state)
        return [_truth(condition), *_like(w, outs, following)]

    return w.write("loop", outs, turn, _truth(condition), *_like(w, outs, state))


def _while_loop(w: Writing, outs: Outs, test: Callable[..., Outs], body: Callable[..., Outs], *state: Tensor) -> Any:
    if len(state) > len(outs):  # in a loaded model, the first variable is the condition
        return _loop(w, outs, partial(body, ops.ones([], bool_)), *state)

    def turn(*state: Tensor) -> Outs:
        following = body(*state)
        return [*test(*following), *following]

    return _loop(w, outs, turn, *test(*state), *state)


def _py_layer(w: Writing, outs: Outs, forward: Callable[..., Outs], backward: Any, *inputs: Tensor) -> Any:
    """Where gradients could reach it, the file must say that they are not those of its ops."""
    if not w.trains or backward is None or all([w.source(x).stop_gradient for x in inputs]):
        return forward(*inputs)
    return w.write("py_layer", outs, partial(forward, *inputs), *inputs)


def _assert(w: Writing, outs: Outs, condition: Tensor, *shown: Any) -> Outs:
    w.write("assert", None, ops.all(condition) if condition.ndim else condition)
    return []


def _read(w: Writing, outs: Outs, array: Tensor, at: Any) -> Outs:
    if isinstance(array, list):
        array = _as_array(w, _array_like(outs[0]), array)
    index = _index(w, at)
    if (fixed := w.known(index)) is None or fixed < 0:
        length = w.write("array_length", like_of(index, [1]), array)
        index = index + reshaped(length, ()) * as_type(index < 0, int64)
    return [w.write("array_read", outs[0], array, index)]


def _write(w: Writing, outs: Outs, array: Tensor, first: Any, second: Any) -> Outs:
    at, x = (first, second) if isinstance(second, Tensor) else (second, first)  # a loaded model has a number, last
    return [w.write("array_write", outs[0], _as_array(w, outs[0], array), _index(w, at), x)]


def _join(w: Writing, outs: Outs, x: Any, axis: Any = 0, *others: Any, use_stack: bool, **_: Any) -> Outs:
    if isinstance(axis, Tensor) and (axis := w.known(axis)) is None:
        raise Refusal("its axis is not known until the model runs")
    return [w.write("array_join", outs[0], x, axis=int(axis) % outs[0].ndim, stack=use_stack)]


STRUCTURE: dict[str, Callable[..., Any]] = {
    "cond": _branch,
    "while_loop": _while_loop,
    "assert": _assert,
    "static_pylayer": _py_layer,
    "create_array": lambda w, outs: [w.write("array_create", outs[0])],
    "array_length": lambda w, outs, array: [w.write("array_length", outs[0], array)],
    "array_copy": lambda w, outs, array: [w.write("array_copy", outs[0], array)],
    "array_pop": lambda w, outs, array, index: w.write("array_pop", outs, _as_array(w, outs[0], array), index=index),
    "array_read": _read,
    "slice_array_dense": _read,
    "array_write": _write,
    "array_to_tensor": _join,
    "joined": lambda w, outs, array, axis, use_stack, dtype: _join(w, outs, array, axis, use_stack=use_stack),
    "concat": partial(_join, use_stack=False),
    "stack": partial(_join, use_stack=True),
}
"""By the type of the node. A loaded model has other types for some."""


def is_structure(node: Node) -> bool:
    if node.type in ("concat", "stack", "joined"):
        return any(map(is_array, node.inputs))
    return node.primitive is None and node.type in STRUCTURE
