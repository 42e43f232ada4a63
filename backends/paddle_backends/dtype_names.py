"""The names of NumPy's dtypes, in programs that rebind its aliases."""

from functools import cache

import numpy as np


@cache
def numpy_dtype_name(dtype: np.dtype) -> str:
    """`dtype.name`, which NumPy gives as "bool8" once a program has set `np.bool = bool`."""
    return "bool" if dtype.kind == "b" else dtype.name
