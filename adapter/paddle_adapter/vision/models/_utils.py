"""What the model families share."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Mapping

from paddle_adapter import nn
from paddle_adapter.core import Tensor
from paddle_adapter.nn.parameter import ParamAttr
from paddle_adapter.tensor import flatten


class Chain(nn.Sequential):
    """Named layers, run in order."""

    def __init__(self, **layers: nn.Layer) -> None:
        super().__init__(*layers.items())


class Classifier(nn.Layer):
    """A network whose pooling goes with `with_pool=False`, and whose last layers go with `num_classes <= 0`."""

    def __init__(self, num_classes: int, with_pool: bool) -> None:
        super().__init__()
        self.num_classes, self.with_pool = num_classes, with_pool

    def _classify(self, features: Tensor, pool: str, head: str) -> Tensor:
        x = getattr(self, pool)(features) if self.with_pool else features
        return getattr(self, head)(flatten(x, 1)) if self.num_classes > 0 else x


def uniform(bound: float) -> ParamAttr:
    return ParamAttr(initializer=nn.initializer.Uniform(-bound, bound))


def scaled_dropout(p: float) -> nn.Dropout:
    return nn.Dropout(p, mode="downscale_in_infer")


def _make_divisible(v: float, divisor: int = 8, min_value: int | None = None) -> int:
    """The nearest multiple of `divisor`, or the next if that would lose over a tenth of `v`."""
    nearest = max(int(v / divisor + 0.5) * divisor, divisor if min_value is None else min_value)
    return nearest + divisor * (nearest < 0.9 * v)


class IntermediateLayerGetter(nn.LayerDict):
    """Runs a model's children in order, and gives the results of those in `return_layers` under its new names."""

    def __init__(self, model: nn.Layer, return_layers: Mapping[str, str]) -> None:
        children = list(model.named_children())
        names = [name for name, _ in children]
        if missing := sorted(set(return_layers) - set(names)):
            raise ValueError(f"The model has no children named {missing}; it has {names}")
        super().__init__(OrderedDict(children[: max(map(names.index, return_layers), default=0) + 1]))
        self.return_layers = return_layers

    def forward(self, x: Tensor) -> dict[str, Tensor]:
        results = OrderedDict()
        for name, layer in self.items():
            first = next(iter(layer.sublayers()), layer)
            x = layer(flatten(x, 1) if x.ndim == 4 and isinstance(first, nn.Linear) else x)
            if name in self.return_layers:
                results[self.return_layers[name]] = x
        return results
