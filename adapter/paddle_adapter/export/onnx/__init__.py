"""Writing graphs as ONNX. Start at `model`. Importing this needs the `onnx` package."""

from importlib.util import find_spec

if not find_spec("onnx"):
    raise ImportError("Writing ONNX needs the package onnx: pip install 'paddle-adapter[onnx]'")
