"""An ONNX model as files."""

from __future__ import annotations

import os
from typing import Any

import numpy as np

from paddle_adapter.export.onnx.model import ALIGNMENT, OnnxModel
from paddle_adapter.export.saving import write_together

MOST_INSIDE = 2**31 - 2**24
"""Protobuf's limit for a message, less room for the weights' names and shapes."""


def _with_data_file(model: OnnxModel, location: str) -> tuple[bytes, list[Any]]:
    """The model's own file, and the chunks of the file at `location` that has its large weights."""
    (proto, large), chunks = model.with_weights_outside(location), list[Any]()
    for values in large.values():
        chunks += [np.ascontiguousarray(values, values.dtype.newbyteorder("<")).data, bytes(-values.nbytes % ALIGNMENT)]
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
