"""The product of two matrices, by the quickest of torch's routes."""

import torch

from paddle_backends.protocol import Array
from paddle_backends.quiet import quiet
from paddle_backends.thresholds import (
    FEW_ROWS,
    LARGE,
    SHORT_ROW,
    TORCH_MOST_FOR_OPENBLAS,
    TORCH_THREADED_PRODUCT,
    TORCH_WORTH_ONEDNN,
    TORCH_WORTH_OPENBLAS,
)
from paddle_backends.torch import private
from paddle_backends.torch.few_rows import of_few_rows

# MKL, which `mm` uses, leaves AVX-512 idle on AMD processors; oneDNN takes half the time there.
_HAS_AVX512 = torch.backends.cpu.get_cpu_capability() == "AVX512"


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
    if (
        rows < FEW_ROWS
        and inner * columns >= LARGE
        and x.dtype is torch.float32
        and (out := of_few_rows(x, y)) is not None
    ):
        return out if bias is None else out.add_(bias)
    if work <= TORCH_MOST_FOR_OPENBLAS:
        is_worth = (
            work >= TORCH_THREADED_PRODUCT
            and rows > 1
            and (work >= TORCH_WORTH_OPENBLAS or torch.get_num_threads() > 1)
        )
        if is_worth and x.dtype is torch.float32 and x.is_cpu:
            return quiet().run(_on_numpy, x, y, bias)
    elif (
        work >= TORCH_WORTH_ONEDNN
        and _HAS_AVX512
        and private.onednn_linear
        and x.dtype is torch.float32
        and x.is_cpu
        and min(rows, inner, columns) >= SHORT_ROW
    ):
        # oneDNN reads the strides of `y`, and is quick only for dense ones.
        transposed = y.t() if y.is_contiguous() else y.t().contiguous()
        offset = None if bias is None else bias.contiguous()
        return private.onednn_linear(x, transposed, offset, "none", [], "")
    return torch.mm(x, y) if bias is None else torch.addmm(bias, x, y)
