"""Blending gathered rows on NumPy, as a sparse matrix product."""

from typing import Any

import numpy as np

from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.protocol import Array, Wanted
from paddle_backends.quiet import imported


@NumpyBackend.kernel
def blend_rows(wanted: Wanted, table: Array, rows: Array, weights: Array) -> Any:
    terms, results = rows.shape
    starts = np.arange(0, rows.size + 1, terms)
    matrix: Any = imported("scipy.sparse").csr_array((weights.T.ravel(), rows.T.ravel(), starts), (results, len(table)))
    out = matrix @ table
    if wanted is None:
        return out, None
    matrix, table = matrix if wanted[0] else None, table if wanted[2] else None
    return out, lambda g: (
        matrix.T @ g if wanted[0] else None,
        None,
        np.stack([np.einsum("ij,ij->i", table.take(term, 0), g) for term in rows]) if wanted[2] else None,
    )
