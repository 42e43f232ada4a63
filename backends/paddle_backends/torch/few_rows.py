"""A few rows times a large matrix on the CPU, as a language model multiplies for each token.

The time goes into reading the matrix. `mm` reads it on one thread or packs it first, and for half types it may have no
vectorised loop. But a row of the result is a weighted sum of the matrix's rows, which `embedding_bag` takes at the
speed of memory, summing in float32.
"""

from functools import lru_cache

import torch

from paddle_backends.protocol import Array
from paddle_backends.thresholds import SEPARATE_ROWS, TORCH_NARROWEST_PANEL, TORCH_WIDEST_PANEL
from paddle_backends.torch import private

_IS_X86 = torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")


@lru_cache(16)
def _bags(rows: int, inner: int, columns: int, threads: int) -> tuple[int, Array, Array]:
    """Threads share panels of the matrix's columns. Gives their count, and a bag for each panel and row."""
    wanted = max(1, min(threads, columns // TORCH_NARROWEST_PANEL))
    while columns > wanted * TORCH_WIDEST_PANEL:
        wanted *= 2
    panels = next(count for count in range(wanted, 0, -1) if columns % count == 0)
    members = torch.arange(inner * panels, device="cpu").view(inner, panels).t().repeat_interleave(rows, 0)
    return panels, members.flatten(), torch.arange(0, members.numel(), inner, device="cpu")


def _by_bags(x: Array, y: Array) -> Array:
    """`x @ y` for two matrices, of which the second is contiguous."""
    (rows, inner), columns = x.shape, y.shape[1]
    panels, members, starts = _bags(rows, inner, columns, torch.get_num_threads())
    shares = torch.cat([x.reshape(-1)] * panels)
    sums = torch.embedding_bag(y.view(inner * panels, -1), members, starts, False, 0, False, shares)[0]
    return sums.view(1, columns) if rows == 1 else sums.view(panels, rows, -1).transpose(0, 1).reshape(rows, columns)


def of_few_rows(x: Array, y: Array) -> Array | None:
    """`x @ y` for two matrices of float32 or a half type, or None if no route here suits them."""
    rows, inner = x.shape
    if not (_IS_X86 and x.is_cpu and rows and inner == y.shape[0]):
        return None
    is_half, by_rows = x.itemsize == 2, y.is_contiguous()
    if by_rows and (is_half or rows < SEPARATE_ROWS):
        return _by_bags(x, y)
    if not (by_rows or y.t().is_contiguous()):
        return None
    if is_half:  # with the columns dense, `mm` has vectorised dot products
        return torch.mm(x.contiguous(), y)
    return private.onednn_linear and private.onednn_linear(x, y.t(), None, "none", [], "")
