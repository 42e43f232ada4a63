"""Vectors of ids on the host, where graphs are sampled and renumbered."""

from __future__ import annotations

from typing import Any

import numpy as np

from paddle_adapter.core import Array, Tensor, fresh_size, to_host, wrong_type


def host_ids(name: str, ids: Tensor) -> np.ndarray:
    if ids.dtype.kind != "i" or ids.ndim > 2 or (ids.ndim == 2 and ids._shape[1] != 1):
        raise wrong_type(f"{name} needs integers of shape [n] or [n, 1], not {ids.dtype.label}{list(ids._shape)}")
    return to_host(ids).ravel()


def like_ids(ids: Array, dtype: Any = None) -> Array:
    """For shape rules: a vector whose length depends on data."""
    return ids.like((fresh_size(),), dtype)
