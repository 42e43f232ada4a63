"""From Paddle's exported files to ONNX."""

from __future__ import annotations

import os

from paddle_adapter.core import wrap
from paddle_adapter.export.onnx.model import OnnxModel, to_onnx
from paddle_adapter.graph.nodes import Graph
from paddle_adapter.inference.files.finding import files_at
from paddle_adapter.inference.files.model import read_model
from paddle_adapter.inference.translation import translate
from paddle_backends import load_backend


def converted(path: str | os.PathLike[str], opset: int) -> OnnxModel:
    """The model at `path`. Its weights count as constants, so normalisations fold into their convolutions."""
    model, b = read_model(*files_at(path)), load_backend("numpy")
    weights = {name: wrap(b, b.from_host(values)) for name, values in model.values.items()}
    feeds, nodes, fetches = translate(model, weights, b, trains=False)
    return to_onnx(Graph(nodes, feeds, list(fetches.values())), opset, list(fetches))
