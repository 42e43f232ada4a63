"""The private names of NumPy and SciPy that we use, each beside the public route that serves where it is absent.

They spare a small call its Python wrapper, and `np.linalg`'s also its widening of float32.
"""

from functools import cache, partial
from typing import Any

import numpy as np

from paddle_backends.numpy_versions import has_lapack
from paddle_backends.private_names import private_or
from paddle_backends.quiet import is_present

clip = private_or("numpy._core.umath:clip", None) or private_or("numpy.core.umath:clip", np.clip)


def _lapack_or(name: str, public: Any) -> Any:
    """NumPy's stand-in for LAPACK is sound only in double precision: its SVD of complex64 never ends."""
    return private_or(f"numpy.linalg._umath_linalg:{name}", public) if has_lapack() else public


cholesky_lo = _lapack_or("cholesky_lo", np.linalg.cholesky)
det = _lapack_or("det", np.linalg.det)
eig = _lapack_or("eig", np.linalg.eig)
eigh_lo = _lapack_or("eigh_lo", np.linalg.eigh)
eigh_up = _lapack_or("eigh_up", partial(np.linalg.eigh, UPLO="U"))
eigvals = _lapack_or("eigvals", np.linalg.eigvals)
eigvalsh_lo = _lapack_or("eigvalsh_lo", np.linalg.eigvalsh)
eigvalsh_up = _lapack_or("eigvalsh_up", partial(np.linalg.eigvalsh, UPLO="U"))
inv = _lapack_or("inv", np.linalg.inv)
slogdet = _lapack_or("slogdet", np.linalg.slogdet)
solve = _lapack_or("solve", np.linalg.solve)
svd = _lapack_or("svd", partial(np.linalg.svd, compute_uv=False))
svd_f = _lapack_or("svd_f", np.linalg.svd)
svd_s = _lapack_or("svd_s", partial(np.linalg.svd, full_matrices=False))


@cache
def sparse_loops() -> Any:
    """SciPy's compiled products, which need no matrix object and add to a given result; or None. This loads SciPy."""
    return private_or("scipy.sparse._sparsetools:", None) if is_present("scipy.sparse") else None
