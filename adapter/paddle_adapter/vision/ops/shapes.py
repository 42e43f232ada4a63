"""Checking the layouts that the detection ops take."""

from __future__ import annotations

from paddle_adapter.core import (
    Tensor,
    invalid,
)


def check_shape(name: str, what: str, x: Tensor, *sizes: int | str) -> None:
    """Refuse `x` unless it has these sizes. A word stands for any size."""
    if x.ndim != len(sizes) or any([not isinstance(want, str) and want != got for want, got in zip(sizes, x._shape)]):
        raise invalid(f"{name} needs {what} of shape [{', '.join(map(str, sizes))}], not {list(x._shape)}")
