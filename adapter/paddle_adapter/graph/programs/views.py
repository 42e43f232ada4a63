"""Views under `to_static`, whose Values share no memory.

A write through a subscript is repeated on its base, so `x[0][1] = 2` changes `x`. A subscript, one of `_WHOLE_VIEWS`
or their base cannot be read after it has missed an in-place op.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from numbers import Integral
from typing import Any, NamedTuple

from paddle_adapter.core import invalid
from paddle_adapter.core.nests import mapped
from paddle_adapter.graph.programs.program import default_main_program
from paddle_adapter.graph.programs.value import AnyTensor, Value
from paddle_adapter.tensor.manipulation.subscripts import getitem, setitem

_KEEP_VALUES = {"cast_", "flatten_", "reshape_", "squeeze_", "t_", "transpose_", "unsqueeze_"}
"""After these, a key no longer says where the elements are."""
_WHOLE_VIEWS = {"detach", "flatten", "moveaxis", "permute", "reshape", "squeeze", "t", "transpose", "unsqueeze", "view"}
_READ_SHAPES = {"empty_like", "full_like", "numel", "ones_like", "shape", "zeros_like"}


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
    if not (default_main_program().traces_sizes and args and isinstance(args[0], Value)):
        return
    if op.__name__ in _WHOLE_VIEWS and result is not args[0]:
        _sharers(args[0]).append(result)
        _sharers(result).append(args[0])
    elif op is getitem:
        base, key = args
        if all(map(_is_basic, key if type(key) is tuple else [key])):
            as_it_is_now = mapped(lambda part: Value(part._slot, part.block) if isinstance(part, Value) else part, key)
            vars(result)["_link"] = _Link(base, as_it_is_now, vars(base).get("_layout"))
            _sharers(base).append(result)


def _sharers(x: Any) -> list[Any]:
    """Its views, and what it is a whole view of."""
    return vars(x).setdefault("_sharers", [])


def _outdate(x: Value, op_name: str) -> None:
    """Mark what would show a write to `x` in dynamic mode, and does not here."""
    pending, reached = list(_sharers(x)), {id(x)}
    while link := _link_of(x):
        x = link.base
        reached.add(id(x))
        # Its other subscripts may well lie elsewhere.
        pending += [other for other in _sharers(x) if not (own := _link_of(other)) or own.base is not x]
    for other in pending:
        if id(other) not in reached:
            reached.add(id(other))
            vars(other)["_missed"] = op_name
            pending += [*_sharers(other), *([link.base] if (link := _link_of(other)) else [])]


def check_current(tensors: Iterable[Any], reader: str = "") -> None:
    for x in () if reader in _READ_SHAPES else tensors:
        if writer := vars(x).get("_missed"):
            raise invalid(
                f"{x._slot.declaration()} is used after {writer} changed a tensor that shares its memory, which a "
                f"program cannot follow. Use {writer.rstrip('_')} and its result, or take the view after the write"
            )


def catch_up(x: Value, record: Callable[..., Any]) -> None:
    """Before a write, which must not bring back what the base held earlier."""
    if link := _link_of(x):
        catch_up(link.base, record)
        default_main_program().current_block().rebind(x, record(getitem, (link.base, link.key), {})._slot)


def write_back(op: Callable[..., Any], x: Value, record: Callable[..., Any]) -> None:
    if op.__name__ in _KEEP_VALUES:
        vars(x).update(_link=None, _layout=object())
        return
    if op is not setitem:  # Paddle allows that one, and the other views keep their values
        _outdate(x, op.__name__)
    if link := _link_of(x):
        record(setitem, (link.base, link.key, x), {})
