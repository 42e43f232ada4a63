"""Running NumPy's routes on the memory of CPU tensors. Small calls feel each step, so each form has a wrapper."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import numpy as np
import torch
from torch import Tensor, from_numpy

from paddle_backends.numpy.elementwise import prepare
from paddle_backends.protocol import Array, Wanted
from paddle_backends.quiet import quiet
from paddle_backends.thresholds import TORCH_LARGE
from paddle_backends.torch.backend import TorchBackend

Route: TypeAlias = Callable[..., Any]
Condition: TypeAlias = Callable[..., bool]
"""Whether to borrow, given the route's arguments."""

_cpu = TorchBackend()
_FROM_ML_DTYPES = frozenset([torch.bfloat16, torch.float8_e4m3fn, torch.float8_e5m2])


def through_numpy(route: Route, *arguments: Any) -> Any:
    hosts = []
    for item in arguments:
        if (kind := type(item)) is Tensor:
            item = _cpu.to_host(item) if item.dtype in _FROM_ML_DTYPES else item.numpy()
        elif (kind is list or kind is tuple) and item and type(item[0]) is Tensor:
            item = list(map(Tensor.numpy, item))
        hosts.append(item)
    return as_tensors(quiet().run(route, *hosts))


def as_tensors(value: Any) -> Any:
    if (kind := type(value)) is np.ndarray:
        return from_numpy(value) if value.itemsize > 2 else _cpu.from_host(value)
    if kind is tuple or kind is list:
        return tuple(map(as_tensors, value))
    return _cpu.from_host(np.asarray(value)) if isinstance(value, np.generic) else value


def decline(*arguments: Any, **attrs: Any) -> Any:
    return NotImplemented


def borrowed(serves: Condition, lent: Route, own: Route) -> Route:
    def route(*arguments: Any) -> Any:
        if serves(*arguments) and (result := through_numpy(lent, *arguments)) is not NotImplemented:
            return result
        return own(*arguments)

    return route


def borrowed_for_one(serves: Condition, lent: Route, own: Route) -> Route:
    """For one array in and one out. That spares a small call a quarter of its time."""

    def route(x: Array, *settings: Any) -> Any:
        if serves(x, *settings) and (result := quiet().run(lent, x.numpy(), *settings)) is not NotImplemented:
            return from_numpy(result if type(result) is np.ndarray else np.asarray(result))
        return own(x, *settings)

    return route


def borrowed_kernel(serves: Condition, lent: Route, own: Route) -> Route:
    def kernel(wanted: Wanted, *arrays: Array | None, **attrs: Any) -> Any:
        if serves(wanted, *arrays, **attrs):
            answer = quiet().run(lent, wanted, *[x if x is None else x.numpy() for x in arrays], **attrs)
            if answer is not NotImplemented:
                return as_tensors(answer[0]), wanted and partial(through_numpy, answer[1])
        return own(wanted, *arrays, **attrs)

    return kernel


def borrowed_ufunc(ufunc: np.ufunc, own: Route, dtypes: frozenset[torch.dtype]) -> Route:
    """Without `*arguments`, which every small comparison would pay for."""
    is_test = "f" * ufunc.nin + "->?" in ufunc.types
    lent = {
        dtype: prepare(ufunc, np.dtype("bool" if is_test else str(dtype).removeprefix("torch.")), None)
        for dtype in dtypes
    }

    def of_one(x: Array, /) -> Array:
        if x.numel() < TORCH_LARGE or not x.is_cpu or x.dtype not in lent:
            return own(x)
        return from_numpy(lent[x.dtype](x.numpy()))

    def of_two(x: Array, y: Array, /) -> Array:
        if x.numel() < TORCH_LARGE or not x.is_cpu or x.dtype not in lent or getattr(y, "dtype", None) is not x.dtype:
            return own(x, y)
        return from_numpy(lent[x.dtype](x.numpy(), y.numpy()))

    return of_one if ufunc.nin == 1 else of_two
