"""What the op `print` shows of a tensor."""

from __future__ import annotations

import numpy as np

from paddle_adapter.core import Tensor, to_host


def show_tensor(
    x: Tensor, name: str | None, message: str | None, summarize: int, dtype: bool, shape: bool, layout: bool, lod: bool
) -> None:
    """Print its first `summarize` values (-1: all), under the lines that the flags ask for."""
    values = np.ravel(to_host(x))[: None if summarize < 0 else summarize]
    lines = [
        (name, f"Variable: {name}"),
        (message, f"  - message: {message}"),
        (lod, "  - lod: {}"),
        (True, f"  - place: {x.place}"),
        (shape, f"  - shape: {list(x._shape)}"),
        (layout, "  - layout: NCHW"),
        (dtype, f"  - dtype: {x.dtype.label}"),
        (True, f"  - data: [{' '.join(map(str, values))}]"),
    ]
    print(*[line for wanted, line in lines if wanted], sep="\n")
