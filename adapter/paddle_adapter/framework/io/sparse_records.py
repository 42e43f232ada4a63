"""Sparse tensors in files. Paddle crashes on saving one, so the form is ours: a plain dict, which Paddle can read."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from paddle_adapter.core import Tensor
from paddle_adapter.framework.io.layout import stored_form

_SHAPE = "SparseTensorShape@@"


def as_record(x: Any) -> dict[str, Any]:
    """The shape, and the arrays that its constructor takes, by their names."""
    return {_SHAPE: list(x.shape)} | {name: stored_form(part) for name, part in x._parts().items()}


def is_record(value: Any) -> bool:
    return type(value) is dict and _SHAPE in value


def from_record(record: dict[str, Any], as_tensor: Callable[[np.ndarray], Tensor]) -> Tensor:
    """The constructors check it, as they do users' arguments."""
    from paddle_adapter import sparse

    values, shape = as_tensor(record["values"]), record[_SHAPE]
    if "indices" in record:
        return sparse.sparse_coo_tensor(record["indices"], values, shape)
    return sparse.sparse_csr_tensor(record["crows"], record["cols"], values, shape)
