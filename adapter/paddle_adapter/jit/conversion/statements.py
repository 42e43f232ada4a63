"""Python's branches, loops and logic. On Python's own values, each function does what the syntax does."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import DataType, is_known, unsupported
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.graph.programs.value import AnyTensor, Value, traced_shape
from paddle_adapter.jit.conversion.flow import branch, loop, truth
from paddle_adapter.jit.conversion.lists import Items, is_grown
from paddle_adapter.static.nn.control_flow import add_check

_MOST_UNROLLED = 256


def is_traced(value: object) -> bool:
    return isinstance(value, AnyTensor) and is_recording()


def _condition(value: Any) -> Any:
    return Items(value).length() > 0 if is_grown(value) else value


def choose(condition: Any, first: Callable[[], Any], second: Callable[[], Any], dead: Collection[str] = ()) -> Any:
    if is_traced(condition := _condition(condition)):
        return branch(condition, first, second, dead)
    return first() if condition else second()


if_ = choose


def not_(x: Any) -> Any:
    return ~truth(x) if is_traced(x := _condition(x)) else not x


def as_bool(x: Any) -> Any:
    return truth(x) if is_traced(x := _condition(x)) else bool(x)


def _count_or_bool(x: Any) -> Any:
    is_count = type(x) is int or (isinstance(x, AnyTensor) and x.dtype is DataType.INT64 and not x.ndim)
    return x if is_count else as_bool(x)


def and_(x: Any, rest: Callable[[], Any]) -> Any:
    if not is_traced(x := _condition(x)):
        return x and rest()
    kept = _count_or_bool if x.dtype is DataType.INT64 else as_bool
    return branch(x, lambda: kept(rest()), lambda: False)


def _flag_as(dtype: DataType, x: Any) -> Any:
    return ops.cast(x, dtype) if isinstance(x, AnyTensor) and x.dtype is DataType.BOOL else x


def or_(x: Any, rest: Callable[[], Any]) -> Any:
    if not is_traced(x := _condition(x)):
        return x or rest()
    if x.dtype is DataType.BOOL:
        return branch(x, lambda: True, lambda: as_bool(rest()))
    return branch(x, lambda: x, lambda: _flag_as(x.dtype, rest()))


def checked(condition: Any, message: Callable[[], object]) -> Any:
    """The test of an `assert`. On a tensor it becomes a node."""
    if not is_traced(condition := _condition(condition)):
        return condition
    add_check(truth(condition), str(message()))
    return True


def raised(error: Any) -> Any:
    """In a branch on a tensor, this error becomes a check that the other branch is taken."""
    error = error() if isinstance(error, type) else error
    vars(error)["_was_raised_by_user"] = True
    return error


def while_(test: Callable[[], Any], turn: Callable[[], Any], stopped: Callable[[], Any], dead: Collection[str]) -> None:
    def goes_on() -> Any:
        return and_(not_(stopped()), test)

    while not is_traced(condition := _condition(goes_on())):
        if not condition:
            return
        turn()
    loop(goes_on, turn, dead)


@dataclass
class Indexed:
    """Items whose number is a tensor."""

    length: Any
    at: Callable[[Any], Any]

    def __iter__(self) -> Any:
        raise unsupported("A range or a sequence whose length is a tensor serves only loops and comprehensions")


def indexed(items: Any) -> Any:
    if is_grown(items):
        return Indexed((grown := Items(items)).length(), grown.__getitem__)
    if isinstance(items, Value) and not is_known(*items._shape[:1]):
        return Indexed(traced_shape(items)[0], items.__getitem__)
    return items


def for_(items: Any, turn: Callable[[Any], Any], stopped: Callable[[], Any], dead: Collection[str]) -> None:
    if isinstance(items := indexed(items), Indexed):
        return _counted_loop(items, 0, turn, stopped, dead)
    may_loop = True
    for count, item in enumerate(items, 1):
        choose(not_(stopped()), partial(turn, item), lambda: None, dead)
        if stopped() is True:
            break
        if isinstance(items, range) and is_traced(stopped()) and may_loop:
            try:
                rest = Indexed(len(items), lambda at: items.start + at * items.step)
                return _counted_loop(rest, count, turn, stopped, dead)
            except TypeError:  # the turns need their number in Python, as for a list of Layers
                if len(items) > _MOST_UNROLLED:
                    raise
                may_loop = False
    return None


def _counted_loop(
    items: Indexed, done: int, turn: Callable[[Any], Any], stopped: Callable[[], Any], dead: Collection[str]
) -> None:
    _jit_count = ops.full([], done, DataType.INT64)

    def goes_on() -> Any:
        has_more = _jit_count < items.length
        return has_more if stopped() is False else has_more & not_(stopped())

    def next_turn() -> None:
        nonlocal _jit_count  # a name that no variable in `dead` has
        turn(items.at(_jit_count))
        _jit_count = _jit_count + 1

    loop(goes_on, next_turn, dead, may_peel=True)


def comprehension(over: Callable[[Iterable[Any]], Any], items: Any) -> Any:
    """`over(items)`, which is a list comprehension or a generator expression."""
    if not isinstance(each := indexed(items), Indexed):
        return over(items)
    found: list[Any] = []
    for_(each, lambda item: found.extend(over([item])), lambda: False, ())
    return found
