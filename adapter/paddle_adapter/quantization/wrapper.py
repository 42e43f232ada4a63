"""A quanter beside a layer that has no quantised form of its own."""

from __future__ import annotations

from typing import Any

from paddle_adapter.core.tensor import TensorData
from paddle_adapter.nn import Layer


class ObserveWrapper(Layer):
    """`observed`, whose first input, or else its output, goes through `observer`. Integers, such as ids, do not."""

    def __init__(self, observer: Layer, observed: Layer, observe_input: bool = True) -> None:
        super().__init__()
        self._observer, self._observed, self._observe_input = observer, observed, observe_input

    def _seen(self, x: Any) -> Any:
        return self._observer(x) if isinstance(x, TensorData) and x.dtype.kind == "f" else x

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        if self._observe_input:
            return self._observed(*map(self._seen, inputs[:1]), *inputs[1:], **kwargs)
        return self._seen(self._observed(*inputs, **kwargs))
