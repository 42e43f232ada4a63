"""An ONNX model as files."""

from __future__ import annotations

import os
from typing import Any

import numpy as np
from onnx import TensorProto, helper

from paddle_adapter.export.onnx.model import OnnxModel
from paddle_adapter.export.saving import write_together

MOST_INSIDE = 2**31 - 2**24
"""Protobuf's limit for a message, less room for the weights' names and shapes."""
_LEAST_OUTSIDE = 1024
"""Shape inference reads small constants, so they stay inside."""
_ALIGNMENT = 4096
"""So that a runtime can map the weights into memory."""


def _with_data_file(model: OnnxModel, location: str) -> tuple[bytes, list[Any]]:
    """The model's own file, and the chunks of the file at `location` that has its large weights."""
    small = {name: values for name, values in model.weights.items() if values.nbytes < _LEAST_OUTSIDE}
    proto, chunks, offset = OnnxModel(model.skeleton, small).whole(), list[Any](), 0
    for name, values in model.weights.items():
        if name not in small:
            tensor = proto.graph.initializer.add(name=name, dims=values.shape, data_location=TensorProto.EXTERNAL)
            tensor.data_type = helper.np_dtype_to_tensor_dtype(values.dtype)
            for key, value in {"location": location, "offset": offset, "length": values.nbytes}.items():
                tensor.external_data.add(key=key, value=str(value))
            gap = -values.nbytes % _ALIGNMENT
            chunks += [np.ascontiguousarray(values, values.dtype.newbyteorder("<")).data, bytes(gap)]
            offset += values.nbytes + gap
    return proto.SerializeToString(), chunks


def save(model: OnnxModel, path: str) -> list[str]:
    """Write `path`, and `path`.data if the weights need it. Gives the paths."""
    files: dict[str, Any]
    if model.skeleton.ByteSize() + sum([values.nbytes for values in model.weights.values()]) <= MOST_INSIDE:
        files = {path: [model.whole().SerializeToString()]}
    else:
        own, data = _with_data_file(model, f"{os.path.basename(path)}.data")
        files = {path: [own], f"{path}.data": data}
    write_together(files)
    return list(files)
