"""Recording a call of a `PyLayer`. A run calls its Python code, and an export writes the graph of its `forward`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.autograd.modes import no_grad
from paddle_adapter.autograd.py_layer import PyLayer, PyLayerContext
from paddle_adapter.core import Tensor
from paddle_adapter.core.nests import leaves, refilled
from paddle_adapter.core.tape import grad_enabled
from paddle_adapter.graph.own_gradients import py_layer_node
from paddle_adapter.graph.programs.recording import append
from paddle_adapter.graph.programs.value import AnyTensor
from paddle_adapter.graph.trial import outline
from paddle_adapter.static.nn.control_flow import Trace


def applied(layer: type[PyLayer], forward: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """`forward` is the layer's own, converted."""
    with no_grad():
        trace = Trace(lambda: forward(PyLayerContext(), *args, **kwargs), as_tensors=False)
    inputs, found = leaves((args, kwargs), AnyTensor), leaves(trace.result)

    def run(graph: object, backward: object, *tensors: Tensor) -> list[Tensor]:
        positional, named = refilled((args, kwargs), tensors, AnyTensor)
        pairs = zip(found, leaves(layer.apply(*positional, **named)), strict=True)
        # A size is a tensor while it is recorded, and a number in a run.
        return [x if isinstance(x, Tensor) else ops.to_tensor(x) for was, x in pairs if isinstance(was, AnyTensor)]

    likes = list(map(outline, leaves(found, AnyTensor)))
    is_tracked = grad_enabled() and not all([x.stop_gradient for x in inputs])
    for like in likes:
        like.stop_gradient = not (is_tracked and like.dtype.kind in "fc")
    node = py_layer_node(run, trace.graph(trace.results(trace.written)), layer.backward, inputs)
    return refilled(trace.result, append(node, likes, {x: outline(x) for x in trace.written}), AnyTensor)
