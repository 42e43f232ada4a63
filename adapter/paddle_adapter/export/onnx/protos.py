"""A graph of ONNX nodes as ONNX's messages."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
from onnx import GraphProto, NodeProto, ValueInfoProto, helper

from paddle_adapter.core import Tensor, is_known, to_host
from paddle_adapter.export.onnx.opsets import element_type, schema_of
from paddle_adapter.graph.folding import is_constant
from paddle_adapter.graph.nodes import Graph, Node, Slot, is_array

_MOST_COMPARED = 1024
"""Equal constants of up to this many bytes are stored once."""


def _declared(name: str, x: Any, shape: Sequence[Any] | None) -> ValueInfoProto:
    if is_array(x):
        return helper.make_tensor_sequence_value_info(name, element_type(x.dtype), None)
    return helper.make_tensor_value_info(name, element_type(x.dtype), shape)


def _shape(x: Any) -> Sequence[Any]:
    return x.shape if isinstance(x, Slot) else x._shape


class Protos:
    """Gives every value a name of its own. The weights are kept apart, as views of the tensors."""

    def __init__(self, opset: int) -> None:
        self.opset = opset
        self.weights: dict[str, np.ndarray] = {}
        self._names: dict[Any, str] = {}
        self._taken: set[str] = set()
        self._numbers = itertools.count()
        self._dimensions: dict[Any, str] = {}

    def _fresh(self, wanted: str, numbered: bool = True) -> str:
        name = f"{wanted}.{next(self._numbers)}" if numbered else wanted
        if name in self._taken:
            return self._fresh(wanted)
        self._taken.add(name)
        return name

    def _stored(self, values: np.ndarray, name: str = "") -> str:
        if name or values.nbytes > _MOST_COMPARED:
            name = self._fresh(name or "constant", numbered=not name)
        elif (key := (values.dtype, values.shape, values.tobytes())) in self._names:
            return self._names[key]
        else:
            name = self._names[key] = self._fresh("constant")
        self.weights[name] = values
        return name

    def _name(self, x: Any) -> str:
        if x is None:
            return ""
        if not isinstance(x, Slot | Tensor):
            return self._stored(np.asarray(x, np.int64))
        if id(x) not in self._names:
            if isinstance(x, Slot):
                self._names[id(x)] = self._fresh(x.name)
            else:
                self._names[id(x)] = self._stored(to_host(x), "" if is_constant(x) else x.name)
        return self._names[id(x)]

    def _attribute(self, value: Any) -> Any:
        if isinstance(value, Graph):
            return self._block(value)
        return to_host(value).tolist() if isinstance(value, Tensor) else value

    def _node(self, node: Node) -> NodeProto:
        formals = schema_of(node.type, self.opset).inputs
        inputs, settings = list(map(self._name, node.args)), dict(node.kwargs)
        for formal in formals[len(inputs) :]:
            is_required = formal.option == formal.option.Single  # as even an unused setting of an early Resize is
            empty = self._stored(np.empty(0, np.float32)) if is_required and formal.name not in settings else ""
            inputs.append(self._name(settings.pop(formal.name, None)) or empty)
        while inputs and not inputs[-1]:
            inputs.pop()
        attributes = {name: self._attribute(value) for name, value in settings.items()}
        outputs = list(map(self._name, node.outputs))
        return helper.make_node(node.type, inputs, outputs, self._fresh(node.type), **attributes)

    def _nodes(self, graph: Graph, outputs: Sequence[str]) -> list[NodeProto]:
        """An output must be the result of one of the graph's own nodes, under the output's name."""
        own, copied = {id(slot) for node in graph.nodes for slot in node.outputs}, []
        for name, x in zip(outputs, graph.outputs, strict=True):
            if id(x) in own and id(x) not in self._names:
                self._names[id(x)] = name
            else:
                copied.append((name, x))
        nodes = list(map(self._node, graph.nodes))
        return nodes + [helper.make_node("Identity", [self._name(x)], [name]) for name, x in copied]

    def _block(self, graph: Graph) -> GraphProto:
        """Sizes are left open, since they may change from turn to turn."""
        inputs = [_declared(self._name(x), x, [None] * len(x.shape)) for x in graph.inputs]
        names = [self._fresh("result") for _ in graph.outputs]
        outputs = [_declared(name, x, [None] * len(_shape(x))) for name, x in zip(names, graph.outputs)]
        return helper.make_graph(self._nodes(graph, names), self._fresh("block"), inputs, outputs)

    def _with_named_sizes(self, name: str, x: Any) -> ValueInfoProto:
        """An unknown size has the name of the first input or output that has it."""
        sizes = enumerate(_shape(x))
        shape = [n if is_known(n) else self._dimensions.setdefault(n.key, f"{name}_dim{axis}") for axis, n in sizes]
        return _declared(name, x, shape)

    def whole(self, graph: Graph, input_names: Sequence[str], output_names: Sequence[str]) -> GraphProto:
        self._taken.update(input_names, output_names)
        self._names.update(zip(map(id, graph.inputs), input_names))
        inputs = list(map(self._with_named_sizes, input_names, graph.inputs))
        outputs = list(map(self._with_named_sizes, output_names, graph.outputs))
        return helper.make_graph(self._nodes(graph, output_names), "model", inputs, outputs)
