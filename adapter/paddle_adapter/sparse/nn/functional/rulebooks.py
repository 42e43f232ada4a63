"""Which stored site reaches which site of the result, through which tap of a window."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from paddle_adapter.core import Tensor, invalid
from paddle_adapter.nn.functional.sliding import FORMATS
from paddle_adapter.sparse.calls import sparse
from paddle_adapter.sparse.conversion import coalesced
from paddle_adapter.sparse.pattern import Pattern, Sizes, check_countable, grouped, raveled
from paddle_adapter.sparse.tensor import SparseTensor
from paddle_backends.thresholds import LARGE
from paddle_backends.windows import Window

_MOST_REMEMBERED = 4


class Rulebook(NamedTuple):
    """One entry for each pair of sites, in the order of the taps."""

    taps: Tensor
    sources: Tensor
    targets: Tensor


def sites(name: str, x: Tensor, rank: int, data_format: str) -> SparseTensor:
    """`x`, checked to be [N, *size, C] with only the channels dense, and with its sites in order."""
    x = sparse(name, x, "COO")
    if data_format != FORMATS[rank][1]:
        raise invalid(f"sparse {name} needs the data_format {FORMATS[rank][1]!r}, not {data_format!r}")
    if len(x._pattern.sizes) != rank + 1 or x._values.ndim != 2:
        raise invalid(
            f"sparse {name} needs a {rank + 2}-D input with a sparse_dim of {rank + 1}, "
            f"but got the shape {list(x._shape)} with {x.sparse_dim()}"
        )
    return coalesced(x)


def sliding_rules(pattern: Pattern, window: Window) -> tuple[Pattern, Rulebook]:
    """The places at which the window covers a stored site, and the pairs."""
    check_countable(sizes := (pattern.sizes[0], *window.counts))
    taps, sources = np.zeros(len(pattern), np.int64), np.arange(len(pattern))
    keys, taps_so_far = pattern.coordinates[0] * math.prod(window.counts), 1
    # Each axis multiplies the pairs so far by its taps. With the last axis first, they end in row-major tap order.
    for axis in reversed(range(len(window.kernel))):
        shifts = window.before[axis] - window.dilation[axis] * np.arange(window.kernel[axis])[:, None]
        reach = pattern.coordinates[axis + 1][sources] + shifts
        places = reach // window.stride[axis]
        is_hit = (places * window.stride[axis] == reach) & (places >= 0) & (places < window.counts[axis])
        tap, pair = is_hit.nonzero()
        keys = keys[pair] + places[is_hit] * math.prod(window.counts[axis + 1 :])
        taps, sources = taps[pair] + tap * taps_so_far, sources[pair]
        taps_so_far *= window.kernel[axis]
    keys, targets, _ = grouped(keys)
    return pattern.at_keys(sizes, keys), Rulebook(*map(pattern.tensor, (taps, sources, targets)))


@lru_cache(maxsize=64)
def _steps(sizes: Sizes, kernel: Sizes, dilation: Sizes) -> tuple[Sizes, np.ndarray]:
    """A grid with margins, so that no step wraps into the next line; and each tap's step from the centre in it."""
    grid = (sizes[0], *[size + d * (k // 2) for size, k, d in zip(sizes[1:], kernel, dilation)])
    check_countable((2, *grid))
    reach = [(taps.ravel() - k // 2) * d for taps, k, d in zip(np.indices(kernel), kernel, dilation)]
    return grid, raveled(reach, grid[1:])


def _neighbours(keys: np.ndarray, steps: np.ndarray) -> list[np.ndarray]:
    """The taps, sources and targets of the pairs of rising `keys` that are one of `steps` apart."""
    found, together = [], LARGE // (len(keys) + 1) + 1
    for first in range(0, len(steps) or 1, together):
        wanted = keys + steps[first : first + together, None]
        nearest = keys.searchsorted(wanted)
        is_hit = keys.take(nearest, mode="clip") == wanted
        taps, targets = is_hit.nonzero()
        found.append((taps + first, nearest[is_hit], targets))
    return list(found[0] if len(found) == 1 else map(np.concatenate, zip(*found)))


def submanifold_rules(pattern: Pattern, kernel: Sizes, dilation: Sizes) -> Rulebook:
    """The pairs for a window that is centred on each stored site. Layers that follow each other share them."""
    if known := pattern.rulebooks.get((kernel, dilation)):
        return known
    grid, steps = _steps(pattern.sizes, kernel, dilation)
    keys = raveled(pattern.coordinates, grid)
    if len(steps) % 2 == 0:
        rules = _neighbours(keys, steps)
    else:  # the second half of the taps finds the pairs of the first, the other way round
        centre, own = len(steps) // 2, np.arange(len(keys))
        taps, sources, targets = _neighbours(keys, steps[:centre])
        back = (-taps).argsort(kind="stable")
        rules = [
            np.concatenate([taps, np.full(len(keys), centre), 2 * centre - taps[back]]),
            np.concatenate([sources, own, targets[back]]),
            np.concatenate([targets, own, sources[back]]),
        ]
    if len(pattern.rulebooks) >= _MOST_REMEMBERED:
        pattern.rulebooks.clear()
    return pattern.rulebooks.setdefault((kernel, dilation), Rulebook(*map(pattern.tensor, rules)))
