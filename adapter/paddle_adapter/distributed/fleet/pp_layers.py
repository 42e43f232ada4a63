"""A model described as a pipeline, built as its one stage."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from paddle_adapter.core import unsupported
from paddle_adapter.distributed.fleet.recompute import chain, recompute
from paddle_adapter.distributed.fleet.topology import CommunicateTopology
from paddle_adapter.nn import Layer, LayerDict


class LayerDesc:
    """A Layer class with the arguments to build it."""

    def __init__(self, layer_func_or_spec: type[Layer], *inputs: Any, **kwargs: Any) -> None:
        if not (isinstance(layer_func_or_spec, type) and issubclass(layer_func_or_spec, Layer)):
            raise TypeError(f"LayerDesc needs a subclass of Layer, not {layer_func_or_spec!r}")
        self.layer_func, self.inputs, self.kwargs = layer_func_or_spec, inputs, kwargs

    def build_layer(self) -> Layer:
        return self.layer_func(*self.inputs, **self.kwargs)

    def __repr__(self) -> str:
        arguments = [*map(str, self.inputs), *[f"{key}={value}" for key, value in self.kwargs.items()]]
        return f"{self.layer_func.__name__}({', '.join(arguments)})"


class SharedLayerDesc(LayerDesc):
    """A layer that is built once for its `key`, and called through `forward_func(layer, x)` if that is given."""

    def __init__(
        self,
        key: str,
        layer_func: type[Layer],
        forward_func: Callable[..., Any] | None = None,
        shared_weight_attr: str | Sequence[str] = "weight",
        *inputs: Any,
        **kwargs: Any,
    ) -> None:
        super().__init__(layer_func, *inputs, **kwargs)
        self.layer_name, self.forward_func, self.shared_weight_attr = key, forward_func, shared_weight_attr


class PipelineLayer(Layer):
    """Layers, descriptions of layers and plain functions, called one after another."""

    _num_stages = _num_virtual_pipeline_stages = 1
    _stage_id = 0

    def __init__(
        self,
        layers: Sequence[Any],
        num_stages: int | None = None,
        topology: CommunicateTopology | None = None,
        loss_fn: Any = None,
        seg_method: Any = "uniform",
        recompute_interval: int = 0,
        recompute_ctx: Any = None,
        num_virtual_pipeline_stages: int | None = None,
        use_cudagraph: bool = False,
        use_dualpipev: bool = False,
    ) -> None:
        super().__init__()
        stages = max(num_stages or 1, topology.get_dim("pipe") if topology else 1, num_virtual_pipeline_stages or 1)
        if stages > 1 or use_dualpipev:
            raise unsupported("PipelineLayer has one stage here: there is no pipeline parallelism")
        self._topo, self._recompute_interval, self._layers_desc = topology, recompute_interval, list(layers)
        self._loss_fn = loss_fn if isinstance(loss_fn, list) else [loss_fn]
        self.shared_layers = LayerDict()
        self.run_function = [self._build(index, entry) for index, entry in enumerate(self._layers_desc)]

    def _build(self, index: int, entry: Any) -> Callable[..., Any]:
        if isinstance(entry, SharedLayerDesc):
            if entry.layer_name not in self.shared_layers:
                self.shared_layers[entry.layer_name] = entry.build_layer()
            shared = self.shared_layers[entry.layer_name]
            return shared if entry.forward_func is None else partial(entry.forward_func, shared)
        step = entry.build_layer() if isinstance(entry, LayerDesc) else entry
        if isinstance(step, Layer):
            self.add_sublayer(str(index), step)
        return step

    def get_num_virtual_stages(self) -> int:
        return 1

    def forward(self, input: Any) -> Any:
        if not (interval := self._recompute_interval):
            return chain(self.run_function, input)
        for start in range(0, len(self.run_function), interval):
            input = recompute(partial(chain, self.run_function[start : start + interval]), input)
        return input
