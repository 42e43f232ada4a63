"""The product of two matrices, by the quickest of torch's routes."""

import torch

from paddle_backends.protocol import Array
from paddle_backends.quiet import quiet

# MKL, which `mm` uses, leaves AVX-512 idle on AMD processors; oneDNN takes half the time there.
_HAS_ONEDNN = torch.backends.mkldnn.is_available() and torch.backends.cpu.get_cpu_capability() == "AVX512"
_WORTH_ONEDNN = 1 << 21
_LEAST_SIDE = 16
# From the first of these sizes, MKL wakes threads that cost more than the product. OpenBLAS wakes none up to the last.
_THREADED, _WORTH_OPENBLAS, _MOST_FOR_OPENBLAS = 1 << 13, 1 << 17, 1 << 18


def _on_numpy(x: Array, y: Array, bias: Array | None) -> Array:
    out = x.numpy().dot(y.numpy())
    if bias is not None:
        out += bias.numpy()
    return torch.from_numpy(out)


def gemm(x: Array, y: Array, bias: Array | None = None) -> Array:
    """`x @ y + bias` for two matrices and a vector of one dtype."""
    rows, inner = x.shape
    columns = y.shape[1]
    work = rows * inner * columns
    if work <= _MOST_FOR_OPENBLAS:
        is_worth = work >= _THREADED and rows > 1 and (work >= _WORTH_OPENBLAS or torch.get_num_threads() > 1)
        if is_worth and x.dtype is torch.float32 and x.is_cpu:
            return quiet().run(_on_numpy, x, y, bias)
    elif (
        work >= _WORTH_ONEDNN
        and _HAS_ONEDNN
        and x.dtype is torch.float32
        and x.is_cpu
        and min(rows, inner, columns) >= _LEAST_SIDE
    ):
        # oneDNN reads the strides of `y`, and is quick only for dense ones.
        transposed = y.t() if y.is_contiguous() else y.t().contiguous()
        offset = None if bias is None else bias.contiguous()
        return torch.ops.mkldnn._linear_pointwise.default(x, transposed, offset, "none", [], "")
    return torch.mm(x, y) if bias is None else torch.addmm(bias, x, y)
