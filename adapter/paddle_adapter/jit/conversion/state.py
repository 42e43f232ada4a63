"""The Python state that a piece of code can change: variables, attributes, and the items of lists and dicts."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from types import CellType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any

from paddle_adapter.graph.programs.value import AnyTensor
from paddle_adapter.jit.conversion.functions import is_users
from paddle_adapter.nn import Layer

_MOST_ITEMS = 1000
"""The items of a longer list or dict are taken for data, and not searched."""


class _Undefined:
    def __repr__(self) -> str:
        return "undefined"


UNDEFINED: Any = _Undefined()


class Place:
    """A variable's cell, a whole list, or one key of a dict or one attribute of an object."""

    def __init__(self, owner: Any, key: Any) -> None:
        self.owner, self.key = owner, key

    def __hash__(self) -> int:
        return id(self.owner)

    def __eq__(self, other: Any) -> bool:
        return self.owner is other.owner and self.key == other.key

    def __str__(self) -> str:
        return "a list" if self.key is None else "the result" if self.key == "_jit_result" else repr(self.key)

    def get(self) -> Any:
        return _contents(self.owner, self.key).get(self.key, UNDEFINED)

    def set(self, value: Any) -> None:
        owner, key = self.owner, self.key
        if isinstance(owner, list):
            owner[:] = value
        elif isinstance(owner, dict):
            owner.pop(key, None) if value is UNDEFINED else owner.update({key: value})
        else:
            name = "cell_contents" if isinstance(owner, CellType) else key
            if isinstance(owner, Layer) and name in owner._buffers and not isinstance(value, AnyTensor):
                delattr(owner, name)  # a Layer makes a buffer of each tensor that it is given
            if value is not UNDEFINED:
                setattr(owner, name, value)
            elif self.get() is not UNDEFINED:
                delattr(owner, name)


def _contents(owner: Any, name: Any) -> dict[Any, Any]:
    if isinstance(owner, CellType):
        with suppress(ValueError):
            return {name: owner.cell_contents}
        return {}
    if isinstance(owner, list | dict):
        return {None: list(owner)} if isinstance(owner, list) else dict(owner)
    state: Any = object.__getstate__(owner)  # a pair, if there are `__slots__`
    return {key: item for part in (state if type(state) is tuple else [state]) for key, item in (part or {}).items()}


def _is_same(old: Any, new: Any, key: Any) -> bool:
    if key is None and isinstance(old, list) and isinstance(new, list):
        return list(map(id, old)) == list(map(id, new))
    return old is new


def as_changed(value: Any, changes: dict[Place, Any]) -> Any:
    """`value` as it was before `changes` were undone: with a copy of each list or dict in it that they touch."""
    if not isinstance(value, list | tuple | dict):
        return value
    own = {place.key: new for place, new in changes.items() if place.owner is value}
    if isinstance(value, dict):
        items = {key: as_changed(item, changes) for key, item in (value | own).items() if item is not UNDEFINED}
        return items if own or any(map(operator.is_not, items.values(), value.values())) else value
    listed = [as_changed(item, changes) for item in own.get(None, value)]
    is_changed = own or any(map(operator.is_not, listed, value))
    return getattr(value, "_make", type(value))(listed) if is_changed else value


class State:
    """What can be reached from some functions and objects, as it is now."""

    def __init__(self, roots: Iterable[Any]) -> None:
        self.before: dict[int, tuple[Any, Any, dict[Any, Any]]] = {}
        pending, seen = list(roots), set()
        for value in pending:
            if id(value) not in seen:
                seen.add(id(value))
                pending += self._visit(value)

    def _keep(self, owner: Any, name: Any = None) -> list[Any]:
        return list(self.before.setdefault(id(owner), (owner, name, _contents(owner, name)))[2].values())

    def _visit(self, value: Any) -> Iterable[Any]:
        if isinstance(value, MethodType):
            return value.__func__, value.__self__
        if isinstance(value, partial):
            return value.func, value.args
        if isinstance(value, FunctionType):
            cells = zip(value.__code__.co_freevars, value.__closure__ or ())
            found = [item for name, cell in cells for item in self._keep(cell, name)]
            if is_users(value.__globals__.get("__name__")):
                self._keep(value.__globals__)
                found += [value.__globals__.get(name) for name in value.__code__.co_names]
            return found
        if isinstance(value, list | dict | tuple):
            if not isinstance(value, tuple):
                self._keep(value)
            return () if len(value) > _MOST_ITEMS else value.values() if isinstance(value, dict) else value
        if isinstance(value, Layer):
            self._keep(value)
            return [*[item for name, item in vars(value).items() if name not in _LAYERS_OWN], *value.children()]
        has_state = hasattr(value, "__dict__") or hasattr(value, "__slots__")
        is_object = has_state and not isinstance(value, type | ModuleType | AnyTensor)
        return (
            self._keep(value)
            if is_object and (type(value) is SimpleNamespace or is_users(type(value).__module__))
            else ()
        )

    def old(self, place: Place) -> Any:
        return self.before[id(place.owner)][2].get(place.key, UNDEFINED)

    def undo(self) -> dict[Place, Any]:
        """Put everything back, and give the new value of each place that had changed."""
        changes = {}
        for owner, name, old in self.before.values():
            new = _contents(owner, name)
            for key in {**old, **new}:
                if not _is_same(old.get(key, UNDEFINED), new.get(key, UNDEFINED), key):
                    changes[Place(owner, key)] = new.get(key, UNDEFINED)
        for place in changes:
            place.set(self.old(place))
        return changes


_LAYERS_OWN = frozenset(["_buffers", "_forward_post_hooks", "_forward_pre_hooks", "_parameters", "_sub_layers"])
