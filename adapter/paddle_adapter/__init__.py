"""PaddlePaddle's Python API over the array-API standard."""

import os as _os
import sys as _sys
from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from paddle_adapter import tensor
from paddle_adapter._imports import lazy_names as _lazy_names
from paddle_adapter._imports.hooks import install
from paddle_adapter._imports.hooks import serve_tables as _serve_tables
from paddle_adapter.core.dtypes import DataType as dtype
from paddle_adapter.core.places import (
    CPUPlace,
    CUDAPinnedPlace,
    CUDAPlace,
    CustomPlace,
    IPUPlace,
    XPUPinnedPlace,
    XPUPlace,
)
from paddle_adapter.core.selection import get_backend, set_backend, use_backend
from paddle_adapter.tensor import *
from paddle_adapter.tensor.methods import tensor as _methods

if _TYPE_CHECKING:
    from paddle_adapter._deferred import *
else:
    # The star import brings the topics of `tensor` too, which would hide namespaces such as `linalg`.
    for _name in [name for name in vars(tensor) if isinstance(globals().get(name), type(_sys)) and name[0] != "_"]:
        del globals()[_name]
    __getattr__, __dir__ = _lazy_names(__name__, "_deferred")
    # Older code hands this to initializers. It is bound here because `tensor` lies below `static`.
    Tensor.block = property(lambda _: __getattr__("static").default_main_program().global_block())  # type: ignore[attr-defined]

_serve_tables()

if "FLAGS_check_nan_inf" in _os.environ:
    _import_module("paddle_adapter.framework.flags").apply_nan_check()

__version__: str  # it loads on first use

bool = dtype.BOOL
uint8, uint16, uint32, uint64 = dtype.UINT8, dtype.UINT16, dtype.UINT32, dtype.UINT64
int8 = dtype.INT8
int16 = short = dtype.INT16
int32 = int = dtype.INT32
int64 = long = dtype.INT64
float8_e4m3fn, float8_e5m2 = dtype.FLOAT8_E4M3FN, dtype.FLOAT8_E5M2
bfloat16 = dtype.BFLOAT16
float16 = half = dtype.FLOAT16
float32 = float = dtype.FLOAT32
float64 = double = dtype.FLOAT64
complex64 = cfloat = dtype.COMPLEX64
complex128 = cdouble = dtype.COMPLEX128
