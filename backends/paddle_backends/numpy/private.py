"""The private names of NumPy and SciPy that we use, each beside the public route that serves where it is absent.

They spare a small call its Python wrapper, and `np.linalg`'s also its widening of float32.
"""

from functools import cache, partial
from typing import Any

import numpy as np

from paddle_backends.private_names import private_or
from paddle_backends.quiet import imported

clip = private_or("numpy._core.umath:clip", None) or private_or("numpy.core.umath:clip", np.clip)

_LINALG = "numpy.linalg._umath_linalg"
cholesky_lo = private_or(f"{_LINALG}:cholesky_lo", np.linalg.cholesky)
det = private_or(f"{_LINALG}:det", np.linalg.det)
eig = private_or(f"{_LINALG}:eig", np.linalg.eig)
eigh_lo = private_or(f"{_LINALG}:eigh_lo", np.linalg.eigh)
eigh_up = private_or(f"{_LINALG}:eigh_up", partial(np.linalg.eigh, UPLO="U"))
eigvals = private_or(f"{_LINALG}:eigvals", np.linalg.eigvals)
eigvalsh_lo = private_or(f"{_LINALG}:eigvalsh_lo", np.linalg.eigvalsh)
eigvalsh_up = private_or(f"{_LINALG}:eigvalsh_up", partial(np.linalg.eigvalsh, UPLO="U"))
inv = private_or(f"{_LINALG}:inv", np.linalg.inv)
slogdet = private_or(f"{_LINALG}:slogdet", np.linalg.slogdet)
solve = private_or(f"{_LINALG}:solve", np.linalg.solve)
svd = private_or(f"{_LINALG}:svd", partial(np.linalg.svd, compute_uv=False))
svd_f = private_or(f"{_LINALG}:svd_f", np.linalg.svd)
svd_s = private_or(f"{_LINALG}:svd_s", partial(np.linalg.svd, full_matrices=False))


@cache
def sparse_loops() -> Any:
    """SciPy's compiled products, which need no matrix object and add to a given result; or None. This loads SciPy."""
    imported("scipy.sparse")
    return private_or("scipy.sparse._sparsetools:", None)
