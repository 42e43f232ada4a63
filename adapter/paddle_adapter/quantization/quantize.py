"""Putting quanters into a model, and fixing their scales."""

from __future__ import annotations

import copy
from abc import ABC, abstractmethod

from paddle_adapter.nn import Layer
from paddle_adapter.nn.quant.format import ConvertibleQuantedLayer, LinearQuanterDequanter
from paddle_adapter.quantization.base_quanter import BaseQuanter
from paddle_adapter.quantization.config import QuantConfig
from paddle_adapter.quantization.wrapper import ObserveWrapper


def _children(model: Layer) -> list[tuple[str, Layer]]:
    """Unlike `named_children`, with each name of a layer that has several."""
    return [(name, child) for name, child in model._sub_layers.items() if child is not None]


class Quantization(ABC):
    """What QAT and PTQ share."""

    def __init__(self, config: QuantConfig) -> None:
        self._config = copy.deepcopy(config)

    @abstractmethod
    def quantize(self, model: Layer, inplace: bool = False) -> Layer:
        """`model`, or a copy, with the quanters of the config."""

    def convert(self, model: Layer, inplace: bool = False, remain_weight: bool = False) -> Layer:
        """`model`, or a copy, with fixed scales. Its weights become levels, unless `remain_weight`."""
        model = model if inplace else copy.deepcopy(model)
        for name, child in _children(model):
            if isinstance(child, BaseQuanter):
                model._sub_layers[name] = LinearQuanterDequanter.from_quanter(child)
            elif not isinstance(child, ConvertibleQuantedLayer):
                self.convert(child, True, remain_weight)
            elif not child.converted:
                child._convert(remain_weight)
        return model

    def _with_quanters(self, model: Layer) -> Layer:
        self._config._specify(model)
        self._convert_to_quant_layers(model, self._config)
        self._insert_activation_observers(model, self._config)
        return model

    def _convert_to_quant_layers(self, model: Layer, config: QuantConfig) -> None:
        for name, child in _children(model):
            if config._is_quantifiable(child) and type(child) in config.qat_layer_mappings:
                model._sub_layers[name] = config._get_qat_layer(child)
            else:
                self._convert_to_quant_layers(child, config)

    def _insert_activation_observers(self, model: Layer, config: QuantConfig) -> None:
        for name, child in _children(model):
            if config._need_observe(child):
                model._sub_layers[name] = config._get_observe_wrapper(child)
            elif type(child) not in (*config.qat_layer_mappings.values(), ObserveWrapper):
                self._insert_activation_observers(child, config)

    def __repr__(self) -> str:
        return self._config.details()


class QAT(Quantization):
    """Quantisation-aware training: `quantize` a model, train it, and `convert` it."""

    def quantize(self, model: Layer, inplace: bool = False) -> Layer:
        if not model.training:
            raise AssertionError("QAT takes a model in training mode; call model.train() first")
        return self._with_quanters(model if inplace else copy.deepcopy(model))


class PTQ(Quantization):
    """Post-training quantisation: `quantize` a model, run calibration data through it, and `convert` it."""

    def quantize(self, model: Layer, inplace: bool = False) -> Layer:
        if model.training:
            raise AssertionError("PTQ takes a model in evaluation mode; call model.eval() first")
        return self._with_quanters(model if inplace else copy.deepcopy(model))
