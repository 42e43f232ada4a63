"""`paddle-adapter convert`: an exported Paddle model as ONNX."""

import sys
from pathlib import Path


def convert(model: str, out: str, opset: int) -> int:
    try:
        if Path(out).suffix in (".json", ".pdmodel", ".pdiparams"):
            raise ValueError(f"OUT is the ONNX file to write, but {out} is named like a file of Paddle's")
        from paddle_adapter.export.onnx.converting import converted  # the package onnx is optional
        from paddle_adapter.export.onnx.saving import save

        result = converted(model, opset)
        paths = save(result, out)
    except (ImportError, NotImplementedError, OSError, ValueError) as error:
        print(f"paddle-adapter convert: {error}", file=sys.stderr)
        return 1
    print(f"Wrote {' and '.join(paths)}, in opset {result.opset}")
    print(*result.signature(), sep="\n")
    return 0
