"""Layers that only hold other layers, or parameters."""

from __future__ import annotations

import operator
from collections.abc import Callable, ItemsView, Iterable, Iterator, KeysView, Mapping, ValuesView
from typing import Any, Self

from paddle_adapter.core import Tensor, out_of_range
from paddle_adapter.nn.layer.aliases import keywords
from paddle_adapter.nn.layer.layers import Layer
from paddle_adapter.nn.parameter import Parameter

__all__ = ["LayerDict", "LayerList", "ModuleDict", "ModuleList", "ParameterDict", "ParameterList", "Sequential"]


def _key_at(entries: Mapping[str, Any], index: Any) -> str:
    """The key for a position, or a key itself."""
    if isinstance(index, str):
        return index
    position = operator.index(index)
    if not -len(entries) <= position < len(entries):
        raise out_of_range(f"The index {position} is out of range for {len(entries)} items")
    return list(entries)[position]


def _add_all(add: Callable[[str, Any], object], entries: Any) -> None:
    for key, value in entries.items() if hasattr(entries, "items") else entries:
        add(key, value)


class _LayerSequence(Layer):
    def __len__(self) -> int:
        return len(self._sub_layers)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._sub_layers.values())

    def __setitem__(self, index: int | str, layer: Layer) -> None:
        self.add_sublayer(_key_at(self._sub_layers, index), layer)

    def _push(self, layers: Iterable[Any]) -> Self:
        for layer in list(layers):
            number = len(self)
            while str(number) in self._sub_layers:  # Sequential keeps its keys when an item is deleted
                number += 1
            self.add_sublayer(str(number), layer)
        return self

    def _renumber(self, entries: Iterable[tuple[str, Any]]) -> None:
        """Hold just these, with their positions in place of numeric keys."""
        renamed = [(str(at) if key.isdigit() else key, layer) for at, (key, layer) in enumerate(entries)]
        self._sub_layers.clear()
        self._sub_layers.update(renamed)

    def _insert(self, index: int, layer: Layer, error: type[Exception]) -> None:
        if not -len(self) <= index <= len(self):
            raise error(f"Cannot insert at {index} among {len(self)} layers")
        *entries, new = self._push([layer])._sub_layers.items()
        entries.insert(index, new)
        self._renumber(entries)


class Sequential(_LayerSequence):
    """Layers applied in turn. It takes layers, `(name, layer)` pairs or one dict.

    Layers without a name are named by position, which shows in the keys of `state_dict`.

    >>> net = paddle.nn.Sequential(paddle.nn.Linear(3, 4), paddle.nn.ReLU())
    >>> net(paddle.ones([2, 3])).shape, list(net.state_dict())
    (paddle.Size([2, 4]), ['0.weight', '0.bias'])
    """

    def __init__(self, *layers: Any) -> None:
        super().__init__()
        if len(layers) == 1 and isinstance(layers[0], Mapping):
            _add_all(self.add_sublayer, layers[0])
        elif layers and isinstance(layers[0], list | tuple):
            _add_all(self.add_sublayer, layers)
        else:
            self._push(layers)

    def __getitem__(self, name: int | str | slice) -> Any:
        if isinstance(name, slice):
            return self.__class__(*list(self)[name])
        return self._sub_layers[_key_at(self._sub_layers, name)]

    def __setitem__(self, index: int | str, layer: Layer) -> None:
        super().__setitem__(str(index) if index == len(self) else index, layer)

    def __delitem__(self, name: int | str) -> None:
        del self._sub_layers[str(name) if str(name) in self._sub_layers else _key_at(self._sub_layers, name)]

    def forward(self, input: Any) -> Any:
        for layer in self._sub_layers.values():
            input = layer(input)
        return input

    def append(self, module: Layer) -> Self:
        """Add a layer at the end."""
        return self._push([module])

    def insert(self, index: int, module: Layer) -> Self:
        """Add a layer before position `index`."""
        self._insert(index, module, IndexError)
        return self

    def extend(self, sequential: Iterable[Layer]) -> Self:
        """Add layers at the end."""
        return self._push(sequential)


class LayerList(_LayerSequence):
    """A list whose layers are registered.

    It has no `forward`: loop over it, or use `Sequential`.

    >>> layers = paddle.nn.LayerList([paddle.nn.Linear(2, 2), paddle.nn.ReLU()])
    >>> list(layers.state_dict())
    ['0.weight', '0.bias']
    """

    @keywords(modules="sublayers")
    def __init__(self, sublayers: Iterable[Layer] | None = None) -> None:
        super().__init__()
        self._push(() if sublayers is None else sublayers)

    def __getitem__(self, idx: int | slice) -> Any:
        if isinstance(idx, slice):
            return self.__class__(list(self)[idx])
        layers = self._sub_layers
        key = str(idx)
        return layers[key if key in layers else _key_at(layers, idx)]

    def __delitem__(self, idx: int | slice) -> None:
        layers = self._sub_layers
        gone = list(layers)[idx] if isinstance(idx, slice) else [_key_at(layers, idx)]
        self._renumber([entry for entry in layers.items() if entry[0] not in gone])

    def __iadd__(self, modules: Iterable[Layer]) -> Self:
        return self._push(modules)

    def __add__(self, other: Iterable[Layer]) -> LayerList:
        return LayerList([*self, *other])

    @keywords(module="sublayer")
    def append(self, sublayer: Layer) -> Self:
        """Add a layer at the end."""
        return self._push([sublayer])

    @keywords(module="sublayer")
    def insert(self, index: int, sublayer: Layer) -> None:
        """Add a layer before position `index`."""
        self._insert(index, sublayer, AssertionError)

    @keywords(modules="sublayers")
    def extend(self, sublayers: Iterable[Layer]) -> Self:
        """Add layers at the end."""
        return self._push(sublayers)

    def pop(self, key: int | slice) -> Any:
        """Remove a layer, or a slice of them, and give it back."""
        removed = self[key]
        del self[key]
        return removed


class _Keyed(Layer):
    _table: str

    @property
    def _entries(self) -> dict[str, Any]:
        return getattr(self, self._table)

    def __getitem__(self, key: str) -> Any:
        return self._entries[key]

    def __delitem__(self, key: str) -> None:
        del self._entries[key]

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __contains__(self, key: object) -> bool:
        return key in self._entries

    def clear(self) -> None:
        """Remove every entry."""
        self._entries.clear()

    def pop(self, key: str) -> Any:
        """Remove an entry and give it back."""
        return self._entries.pop(key)

    def keys(self) -> KeysView[str]:
        return self._entries.keys()

    def values(self) -> ValuesView[Any]:
        return self._entries.values()

    def items(self) -> ItemsView[str, Any]:
        return self._entries.items()


class LayerDict(_Keyed):
    """An ordered dict whose layers are registered."""

    _table = "_sub_layers"

    @keywords(modules="sublayers")
    def __init__(self, sublayers: Any = None) -> None:
        super().__init__()
        self.update(() if sublayers is None else sublayers)

    def __setitem__(self, key: str, sublayer: Layer) -> None:
        self.add_sublayer(key, sublayer)

    @keywords(modules="sublayers")
    def update(self, sublayers: Any) -> None:
        """Add the layers of a mapping, or of `(name, layer)` pairs."""
        _add_all(self.add_sublayer, sublayers)


class ParameterDict(_Keyed):
    """An ordered dict whose parameters are registered."""

    _table = "_parameters"

    def __init__(self, parameters: Any = None) -> None:
        super().__init__()
        self.update(() if parameters is None else parameters)

    def __setitem__(self, key: str, param: Parameter) -> None:
        self.add_parameter(key, param)

    def update(self, parameters: Any) -> None:
        """Add the parameters of a mapping, or of `(name, parameter)` pairs."""
        _add_all(self.add_parameter, parameters)


class ParameterList(Layer):
    """A list whose parameters are registered.

    A Layer does not see those in a plain list, so they would neither train nor be saved.

    >>> scales = paddle.nn.ParameterList([paddle.create_parameter([2], "float32") for _ in range(2)])
    >>> list(scales.state_dict())
    ['0', '1']
    """

    def __init__(self, parameters: Iterable[Parameter] | None = None) -> None:
        super().__init__()
        for parameter in () if parameters is None else parameters:
            self.append(parameter)

    def __getitem__(self, idx: int | str) -> Parameter:
        return self._parameters[_key_at(self._parameters, idx)]

    def __setitem__(self, idx: int, param: Tensor) -> None:
        """Copy in the values, of any shape: the parameter that optimizers hold stays the same."""
        if not isinstance(param, Tensor):
            raise TypeError(f"ParameterList takes a Tensor, not a {type(param).__name__}")
        self[idx].data = param.detach().clone()

    def __len__(self) -> int:
        return len(self._parameters)

    def __iter__(self) -> Iterator[Parameter]:
        return iter(self._parameters.values())

    def append(self, parameter: Parameter) -> Self:
        """Add a parameter at the end."""
        self.add_parameter(str(len(self)), parameter)
        return self


ModuleList, ModuleDict = LayerList, LayerDict
