"""NumPy's kernels for CPU tensors, where torch has no function of its own. The two share memory."""

from functools import wraps
from typing import Any

import numpy as np
import torch

from paddle_backends.numpy import boxes, graphs, transducer
from paddle_backends.protocol import Array, Kernel, Wanted
from paddle_backends.quiet import quiet
from paddle_backends.torch.backend import TorchBackend


def _as_tensors(result: Any) -> Any:
    if isinstance(result, tuple):
        return tuple(map(_as_tensors, result))
    return None if result is None else torch.from_numpy(np.asarray(result))


def through_numpy(kernel: Kernel) -> Kernel:
    @wraps(kernel)
    def on_cpu(wanted: Wanted, *tensors: Array | None, **attrs: Any) -> Any:
        first: Array = tensors[0]
        if not first.is_cpu or first.dtype not in (torch.float32, torch.float64):
            return None
        answer: Any = quiet().run(kernel, wanted, *[None if x is None else x.numpy() for x in tensors], **attrs)
        return answer and (_as_tensors(answer[0]), lambda g: _as_tensors(quiet().run(answer[1], g.numpy())))

    return on_cpu


for _kernel in (boxes.max_of_boxes, graphs.neighbour_sums, transducer.rnnt_loss):
    TorchBackend.kernel(through_numpy(_kernel))
