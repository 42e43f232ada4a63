"""The positions of a triangle on torch."""

import numpy as np
import torch

from paddle_backends.torch.backend import TorchBackend


@TorchBackend.extra
def triangle_positions(rows: int, columns: int, offset: int, upper: bool) -> np.ndarray:
    return (torch.triu_indices if upper else torch.tril_indices)(rows, columns, offset, device="cpu").numpy()
