"""Filling and copying NumPy arrays, on all threads if they are large."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from paddle_backends.blocks import blocks
from paddle_backends.numpy.threads import even_blocks, for_each, thread_count
from paddle_backends.protocol import Array
from paddle_backends.thresholds import LARGE_PASS


def copy_all(pairs: Sequence[tuple[Array, Array]]) -> None:
    """Copy each source to its target, on all threads."""
    limit = sum([target.size for target, _ in pairs]) // thread_count() + LARGE_PASS // 8
    jobs = [(target[key], source[key]) for target, source in pairs for key in blocks(target.shape, limit)]
    for_each(lambda job: np.copyto(*job, "unsafe"), jobs)


def host_copy(x: Array) -> Array:
    """In row-major order."""
    if x.size < LARGE_PASS:
        return x.copy()
    copy_all([(out := np.empty(x.shape, x.dtype), x)])
    return out


def full(shape: tuple[int, ...], value: float, dtype: Any) -> Array:
    out = np.empty(shape, dtype)
    if out.size < LARGE_PASS:
        out.fill(value)
    else:
        _fill_in_blocks(out, value)
    return out


def _fill_in_blocks(out: Array, value: float) -> None:
    for_each(lambda key: out[key].fill(value), even_blocks(out.shape, out.size))
