"""Reading and writing at integer positions.

`indices` holds one int64 array for each leading axis. They broadcast together and lie in `[-size, size)`.
"""

from collections.abc import Sequence

import numpy as np

from paddle_backends.extras import extra, on_host
from paddle_backends.protocol import Array, Backend


@extra
def take_at(b: Backend, x: Array, indices: Sequence[Array]) -> Array:
    """A copy of `x[*indices]`."""
    return on_host(b, lambda x, *at: np.array(x[at]), x, *indices)


@extra
def put_at(b: Backend, target: Array, indices: Sequence[Array], values: Array) -> None:
    """`target[*indices] = values`; the last of several writes to one position wins."""
    host = b.to_host(target).copy()
    host[tuple(map(b.to_host, indices))] = b.to_host(values)
    b.assign(target, ..., b.from_host(host))


@extra
def add_at(b: Backend, target: Array, indices: Sequence[Array], values: Array) -> None:
    """`target[*indices] += values`, once for each time that a position is named."""
    host = b.to_host(target).copy()
    np.add.at(host, tuple(map(b.to_host, indices)), b.to_host(values))
    b.assign(target, ..., b.from_host(host))
