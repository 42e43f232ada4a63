"""Products over pairs of rows, as in a sparse convolution.

Pair i joins row `sources[i]` to row `targets[i]` through matrix `taps[i]`. `taps` never falls, and within one tap both
sources and targets rise.
"""

from collections.abc import Iterator

import numpy as np

from paddle_backends.extras import extra, indexing
from paddle_backends.protocol import Array, Backend


def by_tap(taps: np.ndarray, count: int) -> Iterator[tuple[int, slice]]:
    """Each tap that has pairs, and which those are."""
    edges = taps.searchsorted(np.arange(count + 1)).tolist()
    return ((tap, slice(edges[tap], edges[tap + 1])) for tap in range(count) if edges[tap] < edges[tap + 1])


@extra
def pair_products(b: Backend, x: Array, weight: Array, taps: Array, sources: Array, targets: Array, size: int) -> Array:
    """`size` rows, where each pair adds `x[source] @ weight[tap]` to its target."""
    out = b.xp.zeros((size, weight.shape[2]), dtype=x.dtype)
    for tap, part in by_tap(b.to_host(taps), weight.shape[0]):
        indexing.add_at(b, out, (targets[part],), indexing.take_slices(b, x, sources[part], 0) @ weight[tap, ...])
    return out


@extra
def pair_outers(b: Backend, x: Array, y: Array, taps: Array, sources: Array, targets: Array, count: int) -> Array:
    """`count` matrices, where each pair adds the outer product of `x[source]` and `y[target]` to that of its tap."""
    out = b.xp.zeros((count, x.shape[1], y.shape[1]), dtype=x.dtype)
    for tap, part in by_tap(b.to_host(taps), count):
        columns = b.xp.matrix_transpose(indexing.take_slices(b, x, sources[part], 0))
        out[tap, ...] = columns @ indexing.take_slices(b, y, targets[part], 0)
    return out
