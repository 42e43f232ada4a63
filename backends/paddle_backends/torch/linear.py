"""Linear maps, embeddings and dropout on torch."""

from typing import Any

import torch

from paddle_backends.protocol import Array, Wanted
from paddle_backends.torch.backend import TorchBackend
from paddle_backends.torch.gemm import gemm
from paddle_backends.torch.layouts import is_slow_half
from paddle_backends.torch.products import matmul_of_halves

_embedding_backward = torch.ops.aten.embedding_dense_backward.default
_SAME_WIDTH_INTEGER = {2: torch.int16, 4: torch.int32, 8: torch.int64}


@TorchBackend.kernel
def linear(wanted: Wanted, x: Array, weight: Array, bias: Array | None) -> Any:
    if x.dtype is not torch.float32 and (not x.is_floating_point() or (x.is_cpu and x.itemsize == 2)):
        if x.is_floating_point() and wanted is None and bias is None:
            return matmul_of_halves(x, weight), None
        return NotImplemented  # on a CPU, the portable form's float32 is many times quicker than the half types
    shape = x.shape
    is_matrix = len(shape) == 2
    rows = x if is_matrix else x.reshape(shape[:-1].numel(), shape[-1])
    out = gemm(rows, weight, bias)
    flat_shape = out.shape
    if wanted:  # each is read only for the other's gradient
        rows, weight = rows if wanted[1] else None, weight if wanted[0] else None

    def pullback(g: Array) -> list[Array | None]:
        assert wanted
        g = (g if is_matrix else g.reshape(flat_shape)).contiguous()
        for_x = gemm(g, weight.t()) if wanted[0] else None
        return [
            for_x if for_x is None or is_matrix else for_x.view(shape),
            gemm(rows.t(), g) if wanted[1] else None,
            g.sum(0) if wanted[2] else None,
        ]

    return (out if is_matrix else out.view(*shape[:-1], flat_shape[1])), pullback


@TorchBackend.kernel
def embedding(wanted: Wanted, weight: Array, ids: Array, *, padding_idx: int) -> Any:
    if not ids.is_cpu and ((ids < 0) | (ids >= weight.shape[0])).any():  # a GPU would abort, and not raise
        return NotImplemented
    try:
        out = torch.embedding(weight, ids)
    except (IndexError, RuntimeError):
        return NotImplemented  # the portable form says which id is wrong
    if padding_idx >= 0 and weight[padding_idx].any():
        out.view(-1, weight.shape[1]).index_fill_(0, (ids.reshape(-1) == padding_idx).nonzero()[:, 0], 0)
    count = weight.shape[0]

    def pullback(g: Array) -> tuple[Array, None]:
        wide = g.float() if is_slow_half(g) else g  # a frequent id has thousands of terms
        return _embedding_backward(wide, ids, count, padding_idx, False).to(g.dtype), None

    return out, pullback


@TorchBackend.kernel
def dropout(wanted: Wanted, x: Array, keep: Array, *, scale: float) -> Any:
    if not x.is_floating_point():
        return NotImplemented
    bits, flags = _SAME_WIDTH_INTEGER[x.itemsize], keep.view(torch.uint8)

    def masked(values: Array) -> Array:
        out = values * scale
        out.view(bits).mul_(flags)  # as integers, so that a dropped inf becomes 0 too
        return out

    return masked(x), lambda g: (masked(g), None)
