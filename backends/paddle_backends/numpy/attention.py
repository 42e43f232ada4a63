"""Attention on NumPy, in blocks of scores that stay in the cache. The pullback computes them again."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from paddle_backends.blocks import blocks
from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy.tiles import for_each_product
from paddle_backends.protocol import Array, Wanted
from paddle_backends.ranges import LARGEST_SCORE
from paddle_backends.thresholds import BLOCK, QUERIES_IN_BLOCK, THREADED_BY_BLAS, WORTH_TRANSPOSING

_SAFE_TOTAL = 1e12


def _by_position(shape: tuple[int, ...], dtype: Any) -> Array:
    """An empty [batch, heads, length, features] whose heads can be merged without a copy."""
    return np.empty((shape[0], shape[2], shape[1], shape[3]), dtype).swapaxes(1, 2)


def _transposed(x: Array, rows: int) -> Array:
    """For products with `rows` rows."""
    return x.swapaxes(-1, -2).copy() if rows >= WORTH_TRANSPOSING else x.swapaxes(-1, -2)


class _HugeScores(Exception):
    """They may overflow, and the pullback's short cut would magnify its rounding."""


def _powers(q: Array, keys: Array, bias: Array | None, first_row: int | None) -> tuple[Array, Array]:
    """The softmax's numerators, and the reciprocals of their totals. A causal block gives its `first_row`."""
    ones = np.ones((keys.shape[-1], 1), q.dtype)
    # The usual shift by each row's maximum costs more than the exponentials, and is seldom needed.
    for shifted in (False, True):
        scores = q @ keys
        if bias is not None:
            scores += bias
        if first_row is not None:
            corner = scores[..., first_row:]
            np.copyto(corner, -np.inf, where=~np.tri(*corner.shape[-2:], dtype=np.bool_))
        if shifted:
            scores -= np.maximum.reduce(scores, -1, keepdims=True, initial=np.finfo(q.dtype).min)
        totals = np.exp(scores, scores) @ ones
        if shifted:
            np.maximum(totals, 1, out=totals)  # only a query that sees no key has less
        elif totals.min() > 1 / _SAFE_TOTAL and totals.max() < _SAFE_TOTAL:
            break
        elif not np.abs(q).max() * np.abs(keys).max() < LARGEST_SCORE:
            raise _HugeScores
    return scores, np.reciprocal(totals, totals)


@NumpyBackend.kernel
def attention(
    wanted: Wanted,
    q: Array,
    k: Array,
    v: Array,
    bias: Array | None,
    keep: Array | None,
    *,
    scale: float,
    boost: float,
    causal: bool,
) -> Any:
    if (wanted and wanted[3]) or not (q.size and v.size):
        return NotImplemented
    if causal and not np.isfinite(k.sum() + v.sum()):  # how far a NaN reaches would depend on the blocks
        return NotImplemented
    batch, heads, length, _ = q.shape
    count = k.shape[2]
    out = _by_position((batch, heads, length, v.shape[3]), q.dtype)
    is_small = (
        batch * heads * length * count <= BLOCK and length * count * max(q.shape[3], v.shape[3]) <= THREADED_BY_BLAS
    )
    if is_small and wanted is None and keep is None and not causal:  # as for each token of a language model
        try:
            powers, shares = _powers(q * scale, _transposed(k, length), bias, None)
        except _HugeScores:
            return NotImplemented
        return np.multiply(powers @ v, shares, out), None
    step = min(length, max(QUERIES_IN_BLOCK, BLOCK // count))
    groups = [at[:-1] for at in blocks((batch, heads), max(1, BLOCK // (step * count)))]
    if bias is not None:
        bias = np.broadcast_to(bias, (batch, heads, length, count))

    def tiles(group: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
        """For each run of queries: its key, that of the keys it may see, and its `_powers` and part of `keep`."""
        keys = _transposed(k[group], length)
        for start in range(0, length, step):
            rows, seen = slice(start, start + step), slice(start + step if causal else None)
            tile, asking = (*group, ..., rows, seen), (*group, ..., rows, slice(None))
            offsets = None if bias is None else bias[tile]
            powers, shares = _powers(q[asking] * scale, keys[..., seen], offsets, start if causal else None)
            yield asking, (*group, ..., seen, slice(None)), powers, shares, None if keep is None else keep[tile]

    def forward(group: tuple[Any, ...]) -> None:
        for asking, seen, powers, shares, kept in tiles(group):
            if kept is not None:
                powers *= kept
                shares *= boost
            np.multiply(powers @ v[seen], shares, out[asking])

    try:
        for_each_product(forward, groups)
    except _HugeScores:
        return NotImplemented

    def pullback(g: Array) -> list[Array | None]:
        for_q, for_k, for_v = (_by_position(x.shape, x.dtype) for x in (q, k, v))
        in_one_go = step == length and not (causal and count > length)

        def backward(group: tuple[Any, ...]) -> None:
            if not in_one_go:
                for_k[group] = for_v[group] = 0
            for asking, seen, powers, shares, kept in tiles(group):
                shared = g[asking] * shares
                means = np.einsum("...i,...i", shared, out[asking])[..., None]
                if kept is not None:
                    shared *= boost
                slopes = shared @ _transposed(v[seen], step)
                if kept is not None:
                    kept = kept.astype(q.dtype)
                    slopes *= kept
                    kept *= powers
                slopes -= means
                slopes *= powers
                np.multiply(slopes @ k[seen], scale, for_q[asking])
                weights = powers if kept is None else kept
                for total, left, right in ((for_k, slopes, q[asking] * scale), (for_v, weights, shared)):
                    if in_one_go:
                        np.matmul(left.swapaxes(-1, -2), right, total[seen])
                    else:
                        total[seen] += left.swapaxes(-1, -2) @ right

        for_each_product(backward, groups)
        return [part if want else None for part, want in zip((for_q, for_k, for_v, None, None), wanted or ())]

    return out, pullback
