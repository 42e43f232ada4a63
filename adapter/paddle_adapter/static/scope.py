"""Scopes: the values that a program's parameters have between runs, by name."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from weakref import WeakSet

from paddle_adapter.core import Tensor, constant, current_backend, invalid, to_host, wrap, wrong_type
from paddle_adapter.tensor.methods.construction import DenseTensor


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


class ScopeVariable:
    """One entry of a scope."""

    def __init__(self) -> None:
        self.tensor: Tensor | None = None
        self.is_live = False
        """Whether `tensor` is the one that programs compute with, and not values that wait for it."""

    def get_tensor(self) -> DenseTensor:
        if self.tensor is None:
            self.tensor = constant(current_backend(), [])
        return DenseTensor(self.tensor)


class Scope:
    """Named values. Each scope keeps its own for the parameters of the programs that run in it."""

    def __init__(self) -> None:
        self._variables: dict[str, ScopeVariable] = {}
        self._live: dict[int, Tensor] = {}
        _scopes.add(self)

    def var(self, name: str) -> ScopeVariable:
        """The variable of this name, made if there is none."""
        return self._variables.setdefault(name, ScopeVariable())

    def find_var(self, name: str) -> ScopeVariable | None:
        return self._variables.get(name)

    def local_var_names(self) -> list[str]:
        return list(self._variables)

    def take_over(self, state: Mapping[int, Tensor], *, load: bool = True) -> None:
        """Make these tensors, given by id, the live ones of their names; with `load`, give them our values.

        Programs that were built apart thus share the parameters that have one name, and a scope that had
        a tensor before keeps a copy of its values.
        """
        if self._live.keys() >= state.keys():
            return
        for key, tensor in state.items():
            if key in self._live:
                continue
            for other in _scopes:
                if other._live.pop(key, None) is not None:
                    kept = next(one for one in other._variables.values() if one.tensor is tensor)
                    kept.tensor, kept.is_live = wrap(tensor._backend, tensor._backend.copy(tensor._array)), False
            variable = self.var(tensor.name)
            previous = variable.tensor
            if previous is not None:
                self._live.pop(id(previous), None)
                is_meant = are_namesakes(tensor, previous) if variable.is_live else previous._shape != (0,)
                if load and is_meant:
                    overwrite(tensor, previous)
            self._live[key], variable.tensor, variable.is_live = tensor, tensor, True


def are_namesakes(first: Tensor, second: Tensor) -> bool:
    """Whether two parameters stand for one: both were made in static mode, with one name, shape and dtype."""
    described = [(x.name, x._shape, x.dtype, x._backend) for x in (first, second) if hasattr(x, "_initializer")]
    return len(described) == 2 and described[0] == described[1]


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
