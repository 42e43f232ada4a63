"""Recorded calls as an ONNX model, in memory or in a file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from onnx import ModelProto, TensorProto, ValueInfoProto, helper, numpy_helper

from paddle_adapter.core import invalid
from paddle_adapter.export.following import written
from paddle_adapter.export.onnx import writers  # noqa: F401
from paddle_adapter.export.onnx.opsets import NO_DTYPE, OPSETS, is_held, oldest_opset
from paddle_adapter.export.onnx.protos import Protos
from paddle_adapter.export.onnx.table import table_for
from paddle_adapter.export.refusal import refused
from paddle_adapter.graph.nodes import Graph, is_array

_SEQUENCES_AS_RESULTS = 14
"""The opset from which a block can hand on a sequence as it is."""
_LEAST_OUTSIDE = 1024
"""Shape inference reads small constants, so they stay inside."""
ALIGNMENT = 4096
"""So that a runtime can map the weights into memory."""


def _described(x: ValueInfoProto) -> str:
    if not x.type.HasField("tensor_type"):
        return f"{x.name}: a sequence"
    sizes = ", ".join([size.dim_param or str(size.dim_value) for size in x.type.tensor_type.shape.dim])
    return f"{x.name}: {helper.tensor_dtype_to_np_dtype(x.type.tensor_type.elem_type)}[{sizes}]"


class OnnxModel(NamedTuple):
    skeleton: ModelProto
    """It lacks the weights."""
    weights: dict[str, np.ndarray]

    @property
    def opset(self) -> int:
        return self.skeleton.opset_import[0].version

    def signature(self) -> list[str]:
        """A line for each input and output."""
        ends = {"input": self.skeleton.graph.input, "output": self.skeleton.graph.output}
        return [f"  {kind} {_described(x)}" for kind in ends for x in ends[kind]]

    def whole(self) -> ModelProto:
        """With the weights inside. Protobuf cannot serialise that past 2 GiB."""
        model = ModelProto()
        model.CopyFrom(self.skeleton)
        model.graph.initializer.extend(numpy_helper.from_array(values, name) for name, values in self.weights.items())
        return model

    def with_weights_outside(self, location: str) -> tuple[ModelProto, dict[str, np.ndarray]]:
        """The model, and the large weights that it expects one after the other at `location`."""
        large = {name: values for name, values in self.weights.items() if values.nbytes >= _LEAST_OUTSIDE}
        model, offset = OnnxModel(self.skeleton, {k: v for k, v in self.weights.items() if k not in large}).whole(), 0
        for name, values in large.items():
            tensor = model.graph.initializer.add(name=name, dims=values.shape, data_location=TensorProto.EXTERNAL)
            tensor.data_type = helper.np_dtype_to_tensor_dtype(values.dtype)
            for key, value in {"location": location, "offset": offset, "length": values.nbytes}.items():
                tensor.external_data.add(key=key, value=str(value))
            offset += values.nbytes + -values.nbytes % ALIGNMENT
        return model, large


def _opset_for(graph: Graph, least: int) -> int:
    nodes = list(graph.walk())
    blocks = [graph, *[block for node in nodes for block in node.graphs]]
    has_sequences = any([is_array(x) for block in blocks for x in block.outputs])
    return max(least, _SEQUENCES_AS_RESULTS * has_sequences, *map(oldest_opset, nodes))


def to_onnx(calls: Graph, opset: int = OPSETS[-1], output_names: Sequence[str] | None = None) -> OnnxModel:
    """In the first opset from `opset` on that has every op. Raises NotImplementedError for what none has."""
    if type(opset) is not int or opset not in OPSETS:
        raise invalid(f"The opset_version must be an integer from {OPSETS[0]} to {OPSETS[-1]}, not {opset!r}")
    inputs = [slot.name for slot in calls.inputs]
    outputs = [f"fetch_name_{at}" for at in range(len(calls.outputs))] if output_names is None else output_names
    if not calls.outputs:
        raise invalid("The model returns no tensor, so there is nothing to export")
    are_names = isinstance(outputs, list | tuple) and all([name and isinstance(name, str) for name in outputs])
    if not are_names or len(outputs) != len(calls.outputs):
        raise invalid(f"The model needs a name for each of its {len(calls.outputs)} outputs, but got {outputs}")
    if twice := [name for name, count in Counter([*inputs, *outputs]).items() if count > 1]:
        raise invalid(f"Each input and output of an ONNX model needs a name of its own, but these repeat: {twice}")
    graph = written(calls, table_for(opset), "ONNX")
    ends = zip([*inputs, *outputs], [*graph.inputs, *graph.outputs])
    if lacking := [f"{name}: {NO_DTYPE.format(x.dtype.label)}" for name, x in ends if not is_held(x.dtype)]:
        raise refused("ONNX", lacking)
    return as_model(graph, opset, inputs, outputs)


def as_model(graph: Graph, opset: int, inputs: Sequence[str] = (), outputs: Sequence[str] = ()) -> OnnxModel:
    """A graph of ONNX's ops, with these names for its inputs and outputs, or else with numbers."""
    inputs = inputs or [f"input_{at}" for at in range(len(graph.inputs))]
    outputs = outputs or [f"output_{at}" for at in range(len(graph.outputs))]
    protos = Protos(_opset_for(graph, opset))
    imports = [helper.make_opsetid("", protos.opset)]
    skeleton = helper.make_model(
        protos.whole(graph, inputs, outputs),
        opset_imports=imports,
        ir_version=helper.find_min_ir_version_for(imports),
        producer_name="paddle-adapter",
    )
    return OnnxModel(skeleton, protos.weights)
