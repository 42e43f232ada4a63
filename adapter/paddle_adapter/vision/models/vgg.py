"""VGG."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from paddle_adapter import nn
from paddle_adapter.core import Tensor
from paddle_adapter.vision.models._utils import Classifier
from paddle_adapter.vision.models.pretrained import named, with_weights
from paddle_adapter.vision.ops import ConvNormActivation


def _plan(*depths: int) -> list[Any]:
    return [step for width, depth in zip((64, 128, 256, 512, 512), depths) for step in [width] * depth + ["M"]]


cfgs = {"A": _plan(1, 1, 2, 2, 2), "B": _plan(2, 2, 2, 2, 2), "D": _plan(2, 2, 3, 3, 3), "E": _plan(2, 2, 4, 4, 4)}


def make_layers(cfg: Sequence[Any], batch_norm: bool = False) -> nn.Sequential:
    """A 3 by 3 convolution for each width in `cfg`, and a pooling for each "M"."""
    layers: list[nn.Layer] = []
    channels = 3
    for step in cfg:
        if step == "M":
            layers.append(nn.MaxPool2D(2, 2))
        else:
            block = ConvNormActivation(channels, step, norm_layer=nn.BatchNorm2D if batch_norm else None, bias=True)
            layers.extend(block.children())
            channels = step
    return nn.Sequential(*layers)


class VGG(Classifier):
    """Three dense layers on top of `features`."""

    def __init__(self, features: nn.Layer, num_classes: int = 1000, with_pool: bool = True) -> None:
        super().__init__(num_classes, with_pool)
        self.features = features
        if with_pool:
            self.avgpool = nn.AdaptiveAvgPool2D((7, 7))
        if num_classes > 0:
            hidden = [layer for size in (25088, 4096) for layer in (nn.Linear(size, 4096), nn.ReLU(), nn.Dropout())]
            self.classifier = nn.Sequential(*hidden, nn.Linear(4096, num_classes))

    def forward(self, x: Tensor) -> Tensor:
        return self._classify(self.features(x), "avgpool", "classifier")


def _variant(name: str, plan: str) -> Callable[..., VGG]:
    def build(pretrained: bool = False, batch_norm: bool = False, **kwargs: Any) -> VGG:
        model = VGG(make_layers(cfgs[plan], batch_norm), **kwargs)
        return with_weights(model, f"{name}_bn" if batch_norm else name, pretrained)

    return named(build, name)


vgg11 = _variant("vgg11", "A")
vgg13 = _variant("vgg13", "B")
vgg16 = _variant("vgg16", "D")
vgg19 = _variant("vgg19", "E")
