"""Scopes: the values that a program's parameters have between runs, by name."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from threading import RLock, get_ident
from typing import Any, TypeAlias
from weakref import WeakKeyDictionary, WeakSet, WeakValueDictionary, finalize, ref

from paddle_adapter.core import Tensor, constant, current_backend, invalid, to_host, wrap, wrong_type
from paddle_adapter.tensor.methods.construction import DenseTensor

State: TypeAlias = "Mapping[int, Tensor | Memory]"
"""What a program keeps from run to run, by id."""


def overwrite(tensor: Tensor, data: Any) -> None:
    """Give a real tensor these values, in place."""
    values = read_for(tensor, data)
    tensor._backend.assign(tensor._array, ..., values._array)


def read_for(tensor: Tensor, data: Any) -> Tensor:
    """`data` on the backend of `tensor`, checked to have its shape and dtype."""
    values = constant(tensor._backend, to_host(data) if isinstance(data, Tensor) else data)
    if values._shape != tensor._shape or values.dtype is not tensor.dtype:
        raise invalid(
            f"{tensor.name} is {tensor.dtype.label}{list(tensor._shape)}, "
            f"but the values for it are {values.dtype.label}{list(values._shape)}"
        )
    return values


class Memory:
    """What `owner`, such as an optimizer, remembers between runs: the attributes that `reset` replaces.

    The owner has those of one scope at a time. `tensors` gives the ones that the scope lists, by name.
    """

    def __init__(self, owner: object, reset: Callable[[], object], tensors: Callable[[], Mapping[str, Any]]) -> None:
        self.owner, self.reset, self.tensors = owner, reset, tensors
        self.scope: ref[Scope] | None = None
        self._put_aside: WeakKeyDictionary[Scope, dict[str, Any]] = WeakKeyDictionary()

    def move_to(self, scope: Scope) -> None:
        if self.scope is not None:
            attributes, before = vars(self.owner), dict(vars(self.owner))
            self.reset()
            if (previous := self.scope()) is not None:
                self._put_aside[previous] = {key: old for key, old in before.items() if attributes[key] is not old}
            attributes.update(self._put_aside.pop(scope, {}))
        self.scope = ref(scope)


class ScopeVariable:
    """One entry of a scope."""

    def __init__(self, tensor: Tensor | None = None) -> None:
        self.tensor = tensor
        self.is_live = False
        """Whether `tensor` is the one that programs compute with, and not values that wait for it."""

    def get_tensor(self) -> DenseTensor:
        if self.tensor is None:
            self.tensor = constant(current_backend(), [])
        return _ValuesOf(self)


class _ValuesOf(DenseTensor):
    """It stays with its scope when the parameter moves on to another."""

    def __init__(self, variable: ScopeVariable) -> None:
        self._variable = variable

    @property
    def _tensor(self) -> Any:  # type: ignore[override]
        return self._variable.tensor


class Scope:
    """Named values. Each scope keeps its own for the parameters and optimizers of the programs that run in it."""

    def __init__(self) -> None:
        self._variables: dict[str, ScopeVariable] = {}
        self._live: set[int] = set()
        """The ids of the tensors and memories that have this scope's values now."""
        self._memories: WeakValueDictionary[int, Memory] = WeakValueDictionary()
        self._running: list[int] = []
        """The threads that are in a run here."""
        with _moving:
            _scopes.add(self)

    def var(self, name: str) -> ScopeVariable:
        """The variable of this name, made if there is none."""
        return self.find_var(name) or self._variables.setdefault(name, ScopeVariable())

    def find_var(self, name: str) -> ScopeVariable | None:
        if name not in self._variables and name in (remembered := self._remembered()):
            return ScopeVariable(remembered[name])
        return self._variables.get(name)

    def local_var_names(self) -> list[str]:
        return [*self._variables, *self._remembered()]

    def _remembered(self) -> dict[str, Tensor]:
        self.take_over(self._memories)
        return {name: x for memory in self._memories.values() for name, x in memory.tensors().items()}

    def begin_run(self, state: State, *, load: bool = True) -> bool:
        """`take_over`, and keep other scopes' threads from taking `state` away until `end_run`."""
        self._running.append(get_ident())
        if self._live.issuperset(state):
            return False
        self.end_run()
        with _moving:
            came_from_another = self.take_over(state, load=load)
            self._running.append(get_ident())
        return came_from_another

    def end_run(self) -> None:
        self._running.remove(get_ident())

    def take_over(self, state: State, *, load: bool = True) -> bool:
        """Make `state` live here and, with `load`, give it our values. Say whether any came from another scope.

        Programs that were built apart thus share the parameters that have one name.
        """
        with _moving:
            new = {key: item for key, item in state.items() if key not in self._live}
            holders = [other for other in _scopes if not other._live.isdisjoint(new)]
            for other in holders:
                other._release(new)
            for key, item in new.items():
                if isinstance(item, Memory):
                    if key not in self._memories:  # it goes with its programs, and its id may then be another's
                        finalize(item, self._live.discard, key)
                    self._memories.setdefault(key, item).move_to(self)
                else:
                    self._adopt(item, load)
                self._live.add(key)
        return bool(holders)

    def _release(self, state: State) -> None:
        """Keep a copy of the values, once other threads' runs are done with them."""
        self._live.difference_update(state)
        while set(self._running) - {get_ident()}:
            time.sleep(1e-4)
        for kept in self._variables.values():
            if (tensor := kept.tensor) is not None and id(tensor) in state:
                kept.tensor, kept.is_live = wrap(tensor._backend, tensor._backend.copy(tensor._array)), False

    def _adopt(self, tensor: Tensor, load: bool) -> None:
        variable = self._variables.setdefault(tensor.name, ScopeVariable())
        if (previous := variable.tensor) is not None:
            self._live.discard(id(previous))
            is_meant = are_namesakes(tensor, previous) if variable.is_live else previous._shape != (0,)
            if load and is_meant:
                overwrite(tensor, previous)
        variable.tensor, variable.is_live = tensor, True


def are_namesakes(first: Tensor, second: Tensor) -> bool:
    """Whether two parameters stand for one: both were made in static mode, with one name, shape and dtype."""
    described = [(x.name, x._shape, x.dtype, x._backend) for x in (first, second) if hasattr(x, "_initializer")]
    return len(described) == 2 and described[0] == described[1]


_moving = RLock()
_scopes: WeakSet[Scope] = WeakSet()
_scope = Scope()


def global_scope() -> Scope:
    """The scope that programs run in unless they are given another."""
    return _scope


@contextmanager
def scope_guard(scope: Scope) -> Iterator[None]:
    """Make `scope` the global scope inside the block."""
    global _scope
    if not isinstance(scope, Scope):
        raise wrong_type(f"scope_guard takes a Scope, not {type(scope).__name__}")
    previous, _scope = _scope, scope
    try:
        yield
    finally:
        _scope = previous
