"""The dicts in which a Layer keeps its members and its hooks."""

from __future__ import annotations

import itertools
import weakref
from collections import OrderedDict
from typing import Any


class Registry(OrderedDict[str, Any]):
    """A layer's parameters, buffers or sublayers.

    Each entry is mirrored in the layer's `__dict__`, where `self.weight` finds it ten times sooner than through
    `__getattr__`. Clients write to these dicts directly, so the dict itself keeps the mirror true.
    """

    _owner: Any = None

    @classmethod
    def of(cls, owner: object, entries: Any = ()) -> Registry:
        registry = cls()
        registry._owner = weakref.ref(owner)  # a cycle would leave a model's memory to the collector
        registry.update(entries)
        return registry

    def owner(self) -> Any:
        return self._owner and self._owner()

    def release(self) -> None:
        """Stop mirroring, as the owner takes another dict."""
        for name in self:
            self._forget(name)
        self._owner = None

    def _forget(self, name: str) -> None:
        if (owner := self.owner()) is not None:
            vars(owner).pop(name, None)

    def __setitem__(self, name: str, value: Any) -> None:
        super().__setitem__(name, value)
        owner = self.owner()
        if owner is not None and isinstance(name, str) and not hasattr(type(owner), name):
            vars(owner)[name] = value

    def __delitem__(self, name: str) -> None:
        super().__delitem__(name)
        self._forget(name)

    def pop(self, name: str, *default: Any) -> Any:
        if name in self:
            self._forget(name)
        return super().pop(name, *default)

    def popitem(self, last: bool = True) -> tuple[str, Any]:
        name, value = super().popitem(last)
        self._forget(name)
        return name, value

    def clear(self) -> None:
        while self:
            self.popitem()

    def __reduce__(self) -> tuple[Any, ...]:
        return OrderedDict, (), None, None, iter(self.items())


class HookRemoveHelper:
    """The handle of a registered hook."""

    _next_id = itertools.count().__next__

    def __init__(self, hooks: OrderedDict[int, Any], *, extra_hook_dict: Any = None) -> None:
        extras = extra_hook_dict if isinstance(extra_hook_dict, list) else [extra_hook_dict]
        self._tables = [table for table in (hooks, *extras) if table is not None]
        self._hook_id = self._next_id()
        while self._hook_id in hooks:  # an unpickled layer brings the ids of another process
            self._hook_id = self._next_id()

    def remove(self) -> None:
        """Unregister the hook."""
        for table in self._tables:
            table.pop(self._hook_id, None)
