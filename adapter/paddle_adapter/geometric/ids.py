"""Vectors of ids on the host, where graphs are sampled and renumbered."""

from __future__ import annotations

import numpy as np

from paddle_adapter.core import Tensor, fresh_size, full_on, to_host, wrong_type


def host_ids(name: str, ids: Tensor) -> np.ndarray:
    if ids.dtype.kind != "i" or ids.ndim > 2 or (ids.ndim == 2 and ids._shape[1] != 1):
        raise wrong_type(f"{name} needs integers of shape [n] or [n, 1], not {ids.dtype.label}{list(ids._shape)}")
    return to_host(ids).ravel()


def unknown_ids(like: Tensor) -> Tensor:
    """For shape inference: a vector whose length depends on data."""
    return full_on(like._backend, (fresh_size(),), 0, like.dtype)
