"""Recording a branch or a loop of Python code. All that it changes becomes a result of the one node."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from types import CellType
from typing import Any

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import DataType, Tensor, invalid, is_known
from paddle_adapter.core.dtypes import default_dtype
from paddle_adapter.core.nests import leaves, mapped, refilled
from paddle_adapter.graph.nodes import Holds, holds
from paddle_adapter.graph.programs.alternatives import either
from paddle_adapter.graph.programs.value import AnyTensor
from paddle_adapter.graph.trial import outline
from paddle_adapter.jit.conversion.lists import Grown, as_array, is_grown, item_dtype
from paddle_adapter.jit.conversion.state import UNDEFINED, Place, State, as_changed
from paddle_adapter.static.arrays import create_array
from paddle_adapter.static.nn.control_flow import Trace, add_branches, add_check, add_loop

_NUMBERS = (bool, int, float, np.bool_, np.number)
_MOST_TRIES = 12


def truth(x: Tensor) -> Tensor:
    """Whether the one element is not zero, as a 0-D tensor."""
    x = x if x.dtype is DataType.BOOL else ops.cast(x, DataType.BOOL)
    return ops.reshape(x, []) if x.ndim else x


def _filled(number: Any, like: Any) -> Tensor:
    """A Python number as a tensor that can take turns with `like`."""
    if not isinstance(like, AnyTensor):
        kind = np.result_type(number, like).kind
        return ops.full([], number, {"b": DataType.BOOL, "f": default_dtype()}.get(kind, DataType.INT64))
    dtype = default_dtype() if isinstance(number, float) and like.dtype.kind in "bi" else like.dtype
    return ops.full([size if is_known(size) else 1 for size in like._shape], number, dtype)


def _placeholder(like: Any) -> Any:
    """For a variable on a path that does not set it."""
    if holds(like) is not Holds.TENSOR:
        return create_array(like.dtype)
    return _filled(0, like) if isinstance(like, AnyTensor) else like


def fitted(value: Any, other: Any, place: object) -> Any:
    """`value` in a form that it can share with `other`: tensors wherever the two differ."""
    if value is other or other is UNDEFINED:
        return value
    if value is UNDEFINED:
        return mapped(_placeholder, other)
    if (
        isinstance(value, list | tuple)
        and isinstance(other, list | tuple)
        and (is_grown(value) or is_grown(other) or (type(value) is list and len(value) != len(other)))
    ):
        return [Grown(as_array(value, item_dtype(value or other)))]
    if isinstance(value, list | tuple) and isinstance(other, list | tuple) and len(value) == len(other):
        items = [fitted(one, another, place) for one, another in zip(value, other)]
        return getattr(value, "_make", type(value))(items)
    if isinstance(value, dict) and isinstance(other, dict) and value.keys() == other.keys():
        keys = value if list(value) == list(other) else sorted(value, key=str)
        return {key: fitted(value[key], other[key], place) for key in keys}
    if isinstance(value, AnyTensor) and isinstance(other, (AnyTensor, *_NUMBERS)):
        return ops.cast(value, default_dtype()) if isinstance(other, float) and value.dtype.kind in "bi" else value
    if type(value) is type(other) and isinstance(value, (str, *_NUMBERS)) and value == other:
        return value
    if isinstance(value, _NUMBERS) and isinstance(other, (AnyTensor, *_NUMBERS)):
        return _filled(value, other)
    raise invalid(f"Depending on a tensor, {place} is {value!r} or {other!r}. A program needs one form for both")


def _either(first: Any, second: Any, place: object) -> list[Tensor]:
    pairs = zip(leaves(first, AnyTensor), leaves(second, AnyTensor), strict=True)
    return [either(f"a branch or loop, {place},", one, other) for one, other in pairs]


def _live(changes: dict[Place, Any], dead: Collection[str]) -> dict[Place, Any]:
    return {place: new for place, new in changes.items() if type(place.owner) is not CellType or place.key not in dead}


def branch(condition: Tensor, first: Callable[[], Any], second: Callable[[], Any], dead: Collection[str] = ()) -> Any:
    """The result of one of the two functions. `dead` names the variables that nothing reads afterwards."""
    condition, state = truth(condition), State([first, second])
    traces, outcomes = [], []
    for function, other in ((first, second), (second, first)):
        try:
            traces.append(Trace(function, as_tensors=False))
        except Exception as error:
            state.undo()
            if not vars(error).pop("_was_raised_by_user", False):
                raise
            add_check(~condition if function is first else condition, f"{type(error).__name__}: {error}")
            return other()
        outcomes.append((traces[-1].result, _live(state.undo(), dead)))
    places = list({**outcomes[0][1], **outcomes[1][1]})
    labels = ["the value", *places]
    one, two = [[result, *[new.get(place, state.old(place)) for place in places]] for result, new in outcomes]
    for at in [at for at, pair in enumerate(zip(one, two)) if pair[0] is not pair[1]]:
        one[at], two[at] = as_changed(one[at], outcomes[0][1]), as_changed(two[at], outcomes[1][1])
    traces[0].resume(lambda: list(map(fitted, one, two, labels)))
    traces[1].resume(lambda: list(map(fitted, two, one, labels)))
    list(map(_either, traces[0].result, traces[1].result, labels))  # to name the variable that does not fit
    result, *values = add_branches(condition, *traces)
    for place, value in zip(places, values):
        place.set(value)
    return result


def loop(goes_on: Callable[[], Any], turn: Callable[[], Any], dead: Collection[str], may_peel: bool = False) -> None:
    """Record turns until it is clear what they change, and which of its sizes stay the same. Then add the loop.

    With `may_peel`, a first turn that fills a None, such as a recurrent state, comes before the loop.
    """
    state = State([goes_on, turn])
    start: dict[Place, Any] = {}
    likes: dict[Place, list[Tensor]] = {}

    def traced(function: Callable[[], Any]) -> tuple[Trace, dict[Place, Any]]:
        def run(*tensors: Tensor) -> Any:
            for place, value in zip(start, refilled(list(start.values()), tensors, AnyTensor)):
                place.set(value)
            return function()

        try:
            trace = Trace(run, leaves(list(likes.values())), repeats=True, as_tensors=False)
        finally:
            changes = _live(state.undo(), dead)
        ends = {place: state.old(place) for place in start} | changes
        return trace, {place: as_changed(end, changes) for place, end in ends.items()}

    for _ in range(_MOST_TRIES):
        body, ends = traced(turn)
        if may_peel and (filled := [place for place, end in ends.items() if state.old(place) is None is not end]):
            add_check(truth(goes_on()), f"The loop that gives {filled[0]} its value needs at least one turn")
            turn()
            return loop(goes_on, turn, dead)
        form = _form(start, likes)
        begun = {place: fitted(state.old(place), end, place) for place, end in ends.items()}
        begun |= {place: start[place] for place in start if not leaves(begun[place], AnyTensor)}
        body.resume(lambda: [fitted(end, begun[place], place) for place, end in ends.items()])  # noqa: B023
        for place, end in zip(ends, body.result):
            earlier, likes[place] = likes.get(place, []), _either(begun[place], end, place)
            if _kinds(earlier) == _kinds(likes[place]):
                likes[place] = _either(earlier, likes[place], place)
        start = begun
        if _form(start, likes) == form:
            break
    else:
        raise invalid(
            f"The variables of a loop on a tensor change their form in every turn: {', '.join(map(str, start))}"
        )
    test, _ = traced(
        lambda: truth(value) if isinstance(value := goes_on(), AnyTensor) else ops.full([], bool(value), "bool")
    )
    for place, value in zip(start, add_loop(test, body, list(start.values()), leaves(list(likes.values())))):
        place.set(value)


def _kinds(likes: Sequence[Tensor]) -> list[Any]:
    return [(x.dtype, x.ndim, holds(x)) for x in likes]


def _form(start: dict[Place, Any], likes: dict[Place, list[Tensor]]) -> list[Any]:
    return [
        (place, _kinds(likes[place]), [(outline(x).shape, x.stop_gradient) for x in likes[place]]) for place in start
    ]
