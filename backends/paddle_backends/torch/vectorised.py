"""NumPy's routes for large CPU tensors, where they are several times faster than torch's own. No memory is copied."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch

from paddle_backends.extras import windows
from paddle_backends.numpy import NumpyBackend, boxes, graphs, transducer
from paddle_backends.numpy.direct import ENTRIES as NUMPY_ENTRIES
from paddle_backends.numpy.elementwise import prepare
from paddle_backends.protocol import Array, Kernel, Wanted
from paddle_backends.quiet import quiet
from paddle_backends.torch import direct
from paddle_backends.torch.backend import TorchBackend

LARGE = 1 << 14
_host = NumpyBackend()
_HOST_DTYPES = {getattr(torch, name): np.dtype(name) for name in ("int32", "int64", "float32", "float64")}


def is_large_on_cpu(x: Array) -> bool:
    return x.numel() >= LARGE and x.is_cpu and x.dtype in _HOST_DTYPES


def has_short_rows(x: Array, width: int) -> bool:
    """Whether `x` is large, with rows under `width`. torch then goes element by element."""
    return is_large_on_cpu(x) and 1 < x.shape[-1] < width and x.is_contiguous()


def _through_numpy(function: Callable[..., Any], *arguments: Any, **attrs: Any) -> Any:
    hosts = [item.numpy() if isinstance(item, torch.Tensor) else item for item in arguments]
    return _as_tensors(quiet().run(function, *hosts, **attrs))


def _as_tensors(value: Any) -> Any:
    if type(value) is np.ndarray:
        return torch.from_numpy(value)
    if isinstance(value, tuple | list):
        return tuple(map(_as_tensors, value))
    return partial(_through_numpy, value) if callable(value) else value  # a pullback


def _is_float_on_cpu(x: Array) -> bool:
    return x.is_cpu and x.dtype in (torch.float32, torch.float64)


def borrowed_kernel(kernel: Kernel, serves: Callable[[Array], bool] = is_large_on_cpu) -> Kernel:
    """One of NumPy's kernels, for calls whose first input it `serves`."""

    def on_cpu(wanted: Wanted, x: Array, *others: Array | None, **attrs: Any) -> Any:
        return _through_numpy(kernel, wanted, x, *others, **attrs) if serves(x) else None

    return on_cpu


def _borrow_extra(function: Callable[..., Any]) -> None:
    def on_cpu(x: Array, *rest: Any) -> Any:
        return _through_numpy(function, _host, x, *rest) if is_large_on_cpu(x) else NotImplemented

    TorchBackend.extras[function.__name__] = on_cpu


def _borrowed_ufunc(name: str, own: Callable[..., Array], dtypes: Any) -> Callable[..., Array]:
    ufunc = getattr(np, name)
    is_test = "f" * ufunc.nin + "->?" in ufunc.types
    routes = {dtype: prepare(ufunc, np.dtype(bool) if is_test else _HOST_DTYPES[dtype], None) for dtype in dtypes}

    def of_one(x: Array, /) -> Array:
        if x.numel() < LARGE or not x.is_cpu or x.dtype not in routes:
            return own(x)
        return torch.from_numpy(routes[x.dtype](x.numpy()))

    def of_two(x: Array, y: Array, /) -> Array:
        if x.numel() < LARGE or not x.is_cpu or x.dtype not in routes or getattr(y, "dtype", None) is not x.dtype:
            return own(x, y)
        return torch.from_numpy(routes[x.dtype](x.numpy(), y.numpy()))

    return of_one if ufunc.nin == 1 else of_two


def _borrow_ufuncs(names: str, *dtypes: torch.dtype) -> None:
    for name in names.split():
        direct.ENTRIES[name] = _borrowed_ufunc(name, direct.ENTRIES.get(name) or getattr(torch, name), dtypes)


def _where(condition: Array, x: Any, y: Any, /) -> Array:
    like = x if isinstance(x, torch.Tensor) else y
    if (
        condition.numel() < LARGE or not isinstance(like, torch.Tensor) or not is_large_on_cpu(like)
    ):  # torch branches on each element
        return torch.where(condition, x, y)
    return _through_numpy(NUMPY_ENTRIES["where"], condition, x, y)


direct.ENTRIES["where"] = _where
TorchBackend.natives.update(
    {name: _borrowed_ufunc(name, getattr(torch, name), _HOST_DTYPES) for name in ("fmax", "fmin")}
)
for _kernel in (boxes.max_of_boxes, graphs.neighbour_sums, transducer.rnnt_loss):  # torch has none, at any size
    TorchBackend.kernels[_kernel.__name__] = borrowed_kernel(_kernel, _is_float_on_cpu)
for _extra in (windows.argmax_in_bins, windows.map_axis, windows.patches):
    _borrow_extra(_extra)
_borrow_ufuncs("equal not_equal less less_equal greater greater_equal isfinite isinf isnan", *_HOST_DTYPES)
_borrow_ufuncs("signbit trunc", torch.float32, torch.float64)
if torch.backends.cpu.get_cpu_capability() == "AVX512":  # NumPy vectorises most of these only there
    _borrow_ufuncs("sin cos", torch.float32)
    _borrow_ufuncs(
        "exp expm1 log log2 log10 log1p tan asin acos atan sinh cosh tanh asinh acosh atanh",
        torch.float32,
        torch.float64,
    )
