"""LeNet."""

from __future__ import annotations

from paddle_adapter import nn
from paddle_adapter.core import Tensor
from paddle_adapter.vision.models._utils import Classifier


class LeNet(Classifier):
    """A small network for 28 by 28 images of one channel."""

    def __init__(self, num_classes: int = 10) -> None:
        super().__init__(num_classes, with_pool=False)
        first = nn.Conv2D(1, 6, 3, padding=1), nn.ReLU(), nn.MaxPool2D(2, 2)
        self.features = nn.Sequential(*first, nn.Conv2D(6, 16, 5), nn.ReLU(), nn.MaxPool2D(2, 2))
        if num_classes > 0:
            self.fc = nn.Sequential(*map(nn.Linear, (400, 120, 84), (120, 84, num_classes)))

    def forward(self, inputs: Tensor) -> Tensor:
        return self._classify(self.features(inputs), "", "fc")
