"""Large results in memory that the heap can use again.

torch takes its memory from `posix_memalign`, for which glibc seeks a hole larger than the block. So the hole that a
tensor leaves cannot hold the next of its size, and a training step strands hundreds of MiB. NumPy's plain
`malloc` fits such holes. The ops that make most of a network's activations therefore write into NumPy's memory.
"""

import numpy as np
import torch

from paddle_backends.protocol import Array
from paddle_backends.thresholds import TORCH_HEAP_BYTES, TORCH_REUSED_BYTES

_CACHE_LINE = 64
_threshold_backward = torch.ops.aten.threshold_backward


def room_for(x: Array) -> Array | None:
    """An `out` for a result of the dtype and size of `x`, or None. It is empty, so torch gives it shape and strides."""
    if x.nbytes < TORCH_REUSED_BYTES or not x.is_cpu:
        return None
    memory = np.empty(x.nbytes + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return torch.from_numpy(memory[start : start + x.nbytes]).view(x.dtype).resize_(0)


def kept_result(x: Array) -> Array:
    """A dense result that the tape will keep, of an op without `out`. The heap's largest blocks are worth moving."""
    room = room_for(x) if TORCH_HEAP_BYTES // 2 < x.nbytes < TORCH_HEAP_BYTES else None
    return x if room is None else room.as_strided(x.shape, x.stride()).copy_(x)


def kept_gradient(x: Array) -> Array:
    """A weight's gradient, contiguous. In torch's memory, the copy would split the hole that temporaries leave."""
    room = None if x.is_contiguous() else room_for(x)
    return x.contiguous() if room is None else room.resize_(x.shape).copy_(x)


def add(x: Array, y: Array, /) -> Array:
    if x.nbytes < TORCH_REUSED_BYTES or getattr(y, "shape", None) != x.shape or y.dtype is not x.dtype:
        return torch.add(x, y)
    return torch.add(x, y, out=room_for(x))


def relu(x: Array) -> Array:
    return torch.relu(x) if x.nbytes < TORCH_REUSED_BYTES else torch.clamp_min(x, 0, out=room_for(x))


def relu_grad(g: Array, out: Array) -> Array:
    room = room_for(out)
    if room is None:
        return _threshold_backward.default(g, out, 0)
    return _threshold_backward.grad_input(g, out, 0, grad_input=room)
