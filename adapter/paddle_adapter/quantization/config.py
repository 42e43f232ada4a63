"""Which layers of a model get which quanters."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass
from typing import Any

from paddle_adapter.core import wrong_type
from paddle_adapter.nn import AvgPool2D, Conv2D, Layer, Linear, ReLU
from paddle_adapter.nn.quant.qat import QuantedConv2D, QuantedLinear
from paddle_adapter.nn.quant.stub import QuanterStub, Stub
from paddle_adapter.quantization.factory import QuanterFactory
from paddle_adapter.quantization.wrapper import ObserveWrapper

Factory = QuanterFactory | None
DEFAULT_QAT_LAYER_MAPPINGS: dict[type, type] = {Stub: QuanterStub, Linear: QuantedLinear, Conv2D: QuantedConv2D}
DEFAULT_LEAVES = [ReLU, AvgPool2D]


@dataclass
class SingleLayerConfig:
    activation: Factory
    weight: Factory

    def __post_init__(self) -> None:
        for factory in (self.activation, self.weight):
            if factory is not None and (isinstance(factory, type) or not hasattr(factory, "_instance")):
                raise wrong_type(f"A quanter is None or a factory such as AbsmaxObserver(), not {factory!r}")

    def __str__(self) -> str:
        return f"activation: {self.activation}\nweight: {self.weight}"


def _each(given: Any, kind: type, what: str) -> list[Any]:
    items = list(given) if isinstance(given, list | tuple) else [given]
    for item in items:
        if not isinstance(item, kind):
            raise wrong_type(f"{what}, or a list of them, is needed, not {item!r}")
    return items


class QuantConfig:
    """A layer gets the quanters for its name, or else for its type, or else those of its parent, or else these."""

    def __init__(self, activation: Factory, weight: Factory) -> None:
        self._global_config = None if activation is None and weight is None else SingleLayerConfig(activation, weight)
        self._layer2config: dict[Layer, SingleLayerConfig] = {}
        self._prefix2config: dict[str, SingleLayerConfig] = {}
        self._type2config: dict[type, SingleLayerConfig] = {}
        self._qat_layer_mapping = dict(DEFAULT_QAT_LAYER_MAPPINGS)
        self._customized_qat_layer_mapping: dict[type, type] = {}
        self._customized_leaves: list[type] = []
        self._model: Layer | None = None

    def add_layer_config(self, layer: Layer | list[Layer], activation: Factory = None, weight: Factory = None) -> None:
        """Set the quanters of these layers, and of copies of them."""
        self.add_name_config([one.full_name() for one in _each(layer, Layer, "A Layer")], activation, weight)

    def add_name_config(self, layer_name: str | list[str], activation: Factory = None, weight: Factory = None) -> None:
        """Set the quanters of the layers whose `full_name` is among these."""
        names = _each(layer_name, str, "A layer's full_name")
        self._prefix2config |= dict.fromkeys(names, SingleLayerConfig(activation, weight))

    def add_type_config(
        self, layer_type: type | list[type], activation: Factory = None, weight: Factory = None
    ) -> None:
        """Set the quanters of the layers of exactly these classes."""
        types = _each(layer_type, type, "A class of Layer")
        self._type2config |= dict.fromkeys(types, SingleLayerConfig(activation, weight))

    def add_qat_layer_mapping(self, source: type, target: type) -> None:
        """Have `target(layer, its_config)` take the place of each layer of the class `source`."""
        if not all([isinstance(kind, type) and issubclass(kind, Layer) for kind in (source, target)]):
            raise AssertionError(f"A mapping goes from a class of Layer to another, not from {source} to {target}")
        self._qat_layer_mapping[source] = self._customized_qat_layer_mapping[source] = target

    def add_customized_leaf(self, layer_type: type) -> None:
        """Observe the input of such a layer as a whole, and not those of its sublayers."""
        self._customized_leaves.append(layer_type)

    @property
    def customized_leaves(self) -> list[type]:
        return self._customized_leaves

    @property
    def qat_layer_mappings(self) -> dict[type, type]:
        return self._qat_layer_mapping

    @property
    def default_qat_layer_mapping(self) -> dict[type, type]:
        return DEFAULT_QAT_LAYER_MAPPINGS

    @property
    def global_config(self) -> SingleLayerConfig | None:
        return self._global_config

    def _specify(self, model: Layer) -> None:
        """Settle the quanters of each layer of `model`."""
        self._model = model
        for parent in model.sublayers(include_self=True):
            inherited = self._layer2config.get(parent, self._global_config)
            for child in parent.children():
                config = self._prefix2config.get(child.full_name(), self._type2config.get(type(child), inherited))
                if config is not None:
                    self._layer2config[child] = config

    def _get_config_by_layer(self, layer: Layer) -> SingleLayerConfig | None:
        return self._layer2config.get(layer)

    def _is_quantifiable(self, layer: Layer) -> bool:
        return layer in self._layer2config

    def _get_qat_layer(self, layer: Layer) -> Layer:
        return self._qat_layer_mapping[type(layer)](layer, self._layer2config[layer])

    def _need_observe(self, layer: Layer) -> bool:
        is_leaf = not layer._sub_layers or type(layer) in (*DEFAULT_LEAVES, *self._customized_leaves)
        return is_leaf and layer in self._layer2config and self._layer2config[layer].activation is not None

    def _get_observe_wrapper(self, layer: Layer) -> Layer:
        factory: Any = self._layer2config[layer].activation
        return ObserveWrapper(factory._instance(layer), layer)

    def details(self) -> str:
        """The layers of the last model that was quantised, with their quanters."""
        return str(self) if self._model is None else self._outline(self._model)

    def _outline(self, layer: Layer) -> str:
        children = [(name, child) for name, child in layer.named_children() if child in self._layer2config]
        lines = "".join(
            [f"({name}): {self._outline(child)}, {self._layer2config[child]}\n" for name, child in children]
        )
        return f"{type(layer).__name__}(" + "\n" * bool(lines) + textwrap.indent(lines, "  ") + ")"

    def __str__(self) -> str:
        tables = {"Layer type config": self._type2config, "Layer prefix config": self._prefix2config}
        own = [f"{title}:\n{table}\n" for title, table in tables.items() if table]
        return "".join([f"Global config:\n{self._global_config}\n", *own])
