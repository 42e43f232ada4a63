"""The part of Layer that registers and walks parameters, buffers and sublayers."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, Self

from paddle_adapter.core import Tensor, invalid, wrong_type
from paddle_adapter.core.blame import checked_class
from paddle_adapter.core.tensor import TensorData
from paddle_adapter.nn.layer.aliases import attribute, keywords
from paddle_adapter.nn.layer.registry import Registry
from paddle_adapter.nn.parameter import Parameter

if TYPE_CHECKING:
    from paddle_adapter.nn.layer.layers import Layer

_REGISTRIES = ("_parameters", "_sub_layers", "_buffers")


def _dotted(prefix: str, name: str) -> str:
    return f"{prefix}.{name}" if prefix else name


@checked_class()
class Members:
    _parameters: dict[str, Any]
    _sub_layers: dict[str, Any]
    _buffers: dict[str, Any]
    _non_persistable_buffer_names_set: set[str]

    _modules = attribute("_sub_layers")
    _non_persistent_buffers_set = attribute("_non_persistable_buffer_names_set")

    def __init__(self) -> None:
        for table in _REGISTRIES:
            setattr(self, table, Registry.of(self))
        self._non_persistable_buffer_names_set = set()

    def _registry_with(self, name: str) -> Any:
        own = self.__dict__
        for table in _REGISTRIES:
            if name in own.get(table, ()):
                return own[table]
        return None

    def __getattr__(self, name: str) -> Any:
        registry = self._registry_with(name)
        # Asking again raises the real error of a property that failed.
        return object.__getattribute__(self, name) if registry is None else registry[name]

    def __setattr__(self, name: str, value: Any) -> None:
        own, current = self.__dict__, self._registry_with(name)
        if current is None and not isinstance(value, TensorData | Members):
            if name in _REGISTRIES and isinstance(old := own.get(name), Registry) and old.owner() is self:
                old.release()
            object.__setattr__(self, name, value)
        elif isinstance(described := getattr(type(self), name, None), property) and described.fset:
            described.fset(self, value)
        elif value is None:
            current[name] = None
        else:
            self._register(name, value, current)

    def _register(self, name: str, value: Any, current: Any) -> None:
        self._check_constructed()
        if isinstance(value, Parameter):
            registry = self._parameters
        elif isinstance(value, Members) and current is not self._parameters:
            registry = self._sub_layers
        elif isinstance(value, TensorData) and (current is None or current is self._buffers):
            registry = self._buffers
            if current is None:
                self._non_persistable_buffer_names_set.add(name)
        else:
            kind = "Parameter" if current is self._parameters else "Tensor" if current is self._buffers else "Layer"
            raise TypeError(f"{name!r} holds a {kind}, so it takes another or None, not a {type(value).__name__}")
        if current is None:
            self.__dict__.pop(name, None)
        elif current is not registry:
            del current[name]
        registry[name] = value

    def _check_constructed(self) -> None:
        if "_buffers" not in self.__dict__:
            raise invalid(f"{type(self).__name__} must call super().__init__() before it gets members")

    def __delattr__(self, name: str) -> None:
        registry = self._registry_with(name)
        if registry is None:
            object.__delattr__(self, name)
        else:
            del registry[name]
            self._non_persistable_buffer_names_set.discard(name)

    def __dir__(self) -> list[str]:
        return list({*super().__dir__(), *self._parameters, *self._sub_layers, *self._buffers})

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if self._registry_with(name) is None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        for table in state.keys() & _REGISTRIES:
            if not isinstance(state[table], Registry):  # a shallow copy goes on sharing the original's
                vars(self)[table] = Registry.of(self, state[table])

    def _check_member(self, name: str, value: Any, kind: type, table: str) -> None:
        self._check_constructed()
        if not isinstance(name, str):
            raise wrong_type(f"The name of a {kind.__name__} must be a string, not {type(name).__name__}")
        if not name or "." in name:
            raise KeyError(f"{name!r} cannot name a {kind.__name__}: it is empty or has a dot")
        if name not in getattr(self, table) and hasattr(self, name):
            raise KeyError(f"{type(self).__name__} already has an attribute {name!r}")
        if value is not None and not isinstance(value, kind):
            raise wrong_type(f"{name!r} must be a {kind.__name__} or None, not a {type(value).__name__}")

    def add_parameter(self, name: str, parameter: Any) -> Any:
        """Register a parameter, or None, and give it back."""
        self._check_member(name, parameter, Parameter, "_parameters")
        self._parameters[name] = parameter
        return parameter

    def register_parameter(self, name: str, param: Parameter | None) -> None:
        """Register a parameter, or None."""
        self.add_parameter(name, param)

    @keywords(persistent="persistable")
    def register_buffer(self, name: str, tensor: Tensor | None, persistable: bool = True) -> None:
        """Register a tensor that is not trained. If `persistable`, it is part of the state dict."""
        self._check_member(name, tensor, TensorData, "_buffers")
        self._buffers[name] = tensor
        transient = self._non_persistable_buffer_names_set
        transient.discard(name) if persistable else transient.add(name)

    def add_sublayer(self, name: str, sublayer: Any) -> Any:
        """Register a layer, or None, and give it back."""
        self._check_constructed()
        if sublayer is not None and not isinstance(sublayer, Members):
            raise AssertionError(f"The sublayer {name!r} must be a Layer or None, not a {type(sublayer).__name__}")
        self._sub_layers[name] = sublayer
        return sublayer

    def add_module(self, name: str, module: Layer | None) -> None:
        """Register a layer, or None."""
        self.add_sublayer(name, module)

    def _find(self, target: str, kind: type) -> Any:
        path, _, name = target.rpartition(".")
        found = getattr(self.get_sublayer(path), name)
        if not isinstance(found, kind):
            raise AttributeError(f"{target!r} is a {type(found).__name__}, not what was asked for")
        return found

    def get_sublayer(self, target: str) -> Any:
        """The layer at a dotted path."""
        return self._find(target, Members) if target else self

    def get_parameter(self, target: str) -> Parameter:
        """The parameter at a dotted path."""
        return self._find(target, Tensor)

    def get_buffer(self, target: str) -> Tensor:
        """The buffer at a dotted path."""
        path, _, name = target.rpartition(".")
        buffers = self.get_sublayer(path)._buffers
        if name not in buffers:
            raise AttributeError(f"{type(self).__name__} has no buffer {target!r}")
        return buffers[name]

    @keywords(module="layer")
    def set_sublayer(self, target: str, layer: Layer, strict: bool = False) -> None:
        """Put a layer at a dotted path. If `strict`, one must be there already."""
        if not target or not isinstance(layer, Members):
            raise invalid(f"set_sublayer needs a path and a Layer, but got {target!r} and a {type(layer).__name__}")
        path, _, name = target.rpartition(".")
        parent = self.get_sublayer(path)
        if strict or hasattr(parent, name):
            parent.get_sublayer(name)
        setattr(parent, name, layer)

    register_module, get_submodule, set_submodule = add_module, get_sublayer, set_sublayer

    def named_children(self) -> Iterator[tuple[str, Layer]]:
        """Each direct sublayer, once, with its name."""
        seen = set()
        for name, layer in self._sub_layers.items():
            if layer is not None and id(layer) not in seen:
                seen.add(id(layer))
                yield name, layer

    def children(self) -> Iterator[Layer]:
        """Each direct sublayer, once."""
        return (layer for _, layer in self.named_children())

    def named_sublayers(
        self,
        prefix: str = "",
        include_self: bool = False,
        layers_set: set[Any] | None = None,
        remove_duplicate: bool = True,
    ) -> Iterator[tuple[str, Any]]:
        """Every layer below this one, parents first, with its dotted path."""
        seen = set() if layers_set is None else layers_set
        if include_self:
            if self in seen:
                return
            if remove_duplicate:
                seen.add(self)
            yield prefix, self
        for name, layer in self._sub_layers.items():
            if layer is not None:
                yield from layer.named_sublayers(_dotted(prefix, name), True, seen, remove_duplicate)

    def sublayers(self, include_self: bool = False) -> list[Layer]:
        """Every layer below this one, parents first."""
        return [layer for _, layer in self.named_sublayers(include_self=include_self)]

    def named_modules(
        self, memo: set[Any] | None = None, prefix: str = "", remove_duplicate: bool = True
    ) -> Iterator[tuple[str, Layer]]:
        """This layer and every one below it, with their dotted paths."""
        return self.named_sublayers(prefix, True, memo, remove_duplicate)

    def modules(self) -> Iterator[Layer]:
        """This layer and every one below it."""
        return (layer for _, layer in self.named_modules())

    def apply(self, fn: Callable[[Any], object]) -> Self:
        """Call `fn` on every layer, children first."""
        for layer in self.children():
            layer.apply(fn)
        fn(self)
        return self

    def _named_tensors(self, table: str, prefix: str, deep: bool, once: bool) -> Iterator[tuple[str, Any]]:
        seen = set()
        for path, layer in self.named_sublayers(prefix, True, None, once) if deep else [(prefix, self)]:
            for name, tensor in getattr(layer, table).items():
                if tensor is not None and not (once and id(tensor) in seen):
                    seen.add(id(tensor))
                    yield _dotted(path, name), tensor

    @keywords(recurse="include_sublayers")
    def named_parameters(
        self, prefix: str = "", include_sublayers: bool = True, remove_duplicate: bool = True
    ) -> Iterator[tuple[str, Parameter]]:
        """Every parameter, with its dotted path."""
        return self._named_tensors("_parameters", prefix, include_sublayers, remove_duplicate)

    @keywords(recurse="include_sublayers")
    def parameters(self, include_sublayers: bool = True) -> list[Parameter]:
        """Every parameter, once."""
        return [parameter for _, parameter in self.named_parameters(include_sublayers=include_sublayers)]

    @keywords(recurse="include_sublayers")
    def named_buffers(
        self, prefix: str = "", include_sublayers: bool = True, remove_duplicate: bool = True
    ) -> Iterator[tuple[str, Tensor]]:
        """Every buffer, with its dotted path."""
        return self._named_tensors("_buffers", prefix, include_sublayers, remove_duplicate)

    @keywords(recurse="include_sublayers")
    def buffers(self, include_sublayers: bool = True) -> list[Tensor]:
        """Every buffer, once."""
        return [buffer for _, buffer in self.named_buffers(include_sublayers=include_sublayers)]
