"""Working in programs that set `np.bool = bool`, as code for NumPy 1 does. NumPy 2 relies on that name itself."""

import sys
from collections.abc import Sequence
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

import numpy as np


@cache
def numpy_dtype_name(dtype: np.dtype) -> str:
    """`dtype.name`, which NumPy then gives as "bool8"."""
    return "bool" if dtype.kind == "b" else dtype.name


class _MaskedArraysFinder:
    """`numpy.ma`, which SciPy and `np.unique` load on first use, then fails to load. Loading it now costs 10 ms."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name != "numpy.ma" or np.bool is np.bool_:
            return None
        spec: Any = PathFinder.find_spec(name, path)
        load = spec.loader.exec_module

        def load_with_numpys_bool(module: ModuleType) -> None:
            theirs, vars(np)["bool"] = np.bool, np.bool_
            try:
                load(module)
            finally:
                vars(np)["bool"] = theirs

        spec.loader.exec_module = load_with_numpys_bool
        return spec


sys.meta_path.insert(0, _MaskedArraysFinder)
