"""Listing the calls of a network's layers, with their shapes, and leaving no trace in it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from paddle_adapter.autograd import no_grad
from paddle_adapter.core import Tensor, is_known
from paddle_adapter.core.dispatch import eagerly
from paddle_adapter.core.nests import leaves, mapped
from paddle_adapter.graph.inference import run_on_shapes
from paddle_adapter.nn import Layer
from paddle_adapter.static.meta_tensor import as_shape_only
from paddle_adapter.tensor import zeros
from paddle_backends.unknown import NeedsValue


class LayerCall(NamedTuple):
    """Its tensors have no data."""

    layer: Layer
    inputs: tuple[Any, ...]
    output: Any


@contextmanager
def restoring(net: Layer) -> Iterator[None]:
    """Put back the attributes of every layer: modes, hooks, and caches that a run on shapes would fill."""
    attributes = [vars(layer) for layer in net.sublayers(include_self=True)]
    inner = [value for own in attributes for value in own.values() if isinstance(value, dict | list | set)]
    before: list[tuple[Any, Any]] = [
        (holder, dict(holder) if isinstance(holder, dict) else list(holder)) for holder in inner + attributes
    ]
    try:
        yield
    finally:
        for holder, contents in before:
            holder.clear()
            (holder.extend if isinstance(holder, list) else holder.update)(contents)


def without_data(nest: Any) -> Any:
    return mapped(lambda x: as_shape_only(x) if isinstance(x, Tensor) else x, nest)


def with_data(nest: Any) -> Any:
    """Zeros for the tensors that have no data."""
    return mapped(lambda x: zeros(x.shape, x.dtype) if isinstance(x, Tensor) and not x._backend.holds_data else x, nest)


def layer_calls(net: Layer, inputs: Sequence[Any]) -> list[LayerCall]:
    """The calls in evaluation mode, as they end. Only a network whose shapes depend on values really computes."""

    def traced(*arguments: Any) -> list[LayerCall]:
        calls: list[LayerCall] = []
        with restoring(net):
            net.eval()
            for layer in net.sublayers(include_self=True):
                layer.register_forward_post_hook(lambda *call: calls.append(LayerCall(*without_data(call))))
            net(*arguments)
        return calls

    try:
        calls = run_on_shapes(traced, *without_data(inputs))
        if all([is_known(*x._shape) for x in leaves(calls, Tensor)]):
            return calls
    except NeedsValue:
        pass
    with eagerly(), no_grad():
        return traced(*with_data(inputs))


def table(rows: Sequence[Sequence[str]]) -> list[str]:
    """Lines of centred columns, with rules around the first row."""
    widths = [max(map(len, column)) + 4 for column in zip(*rows)]
    heading, *body = ["".join(map(str.center, row, widths)) for row in rows]
    return ["-" * len(heading), heading, "=" * len(heading), *body, "=" * len(heading)]
