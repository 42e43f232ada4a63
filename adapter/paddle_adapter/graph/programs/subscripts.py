"""Under `to_static`, a write through a subscript reaches its base, as in dynamic mode: `x[0][1] = 2` changes `x`."""

from __future__ import annotations

from collections.abc import Callable
from numbers import Integral
from typing import Any, NamedTuple

from paddle_adapter.core.nests import mapped
from paddle_adapter.graph.programs.program import default_main_program
from paddle_adapter.graph.programs.value import AnyTensor, Value
from paddle_adapter.tensor.manipulation.subscripts import getitem, setitem

_KEEP_VALUES = {"cast_", "flatten_", "reshape_", "squeeze_", "t_", "transpose_", "unsqueeze_"}
"""After these, a key no longer says where the elements are."""


class _Link(NamedTuple):
    base: Any
    key: Any
    layout: object
    """The base's, when the view was taken."""


def _is_basic(part: Any) -> bool:
    if isinstance(part, AnyTensor):
        return not part.ndim and part.dtype.kind == "i"
    return part is None or part is ... or (isinstance(part, Integral | slice) and not isinstance(part, bool))


def _link_of(x: Any) -> _Link | None:
    link = vars(x).get("_link")
    return link if link and link.layout is vars(link.base).get("_layout") else None


def note(op: Callable[..., Any], args: tuple[Any, ...], result: Any) -> None:
    if op is getitem and default_main_program().traces_sizes:
        base, key = args
        if all(map(_is_basic, key if type(key) is tuple else [key])):
            as_it_is_now = mapped(lambda part: Value(part._slot, part.block) if isinstance(part, Value) else part, key)
            vars(result)["_link"] = _Link(base, as_it_is_now, vars(base).get("_layout"))


def catch_up(x: Value, record: Callable[..., Any]) -> None:
    """Before a write, which must not bring back what the base held earlier."""
    if link := _link_of(x):
        catch_up(link.base, record)
        default_main_program().current_block().rebind(x, record(getitem, (link.base, link.key), {})._slot)


def write_back(op: Callable[..., Any], x: Value, record: Callable[..., Any]) -> None:
    if op.__name__ in _KEEP_VALUES:
        vars(x).update(_link=None, _layout=object())
    elif link := _link_of(x):
        record(setitem, (link.base, link.key, x), {})
