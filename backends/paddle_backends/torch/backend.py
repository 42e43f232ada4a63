"""PyTorch as a backend. Its tensors never require gradients: the tape is ours."""

import os
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from functools import partial
from types import SimpleNamespace
from typing import Any

import array_api_compat.torch
import numpy as np
import torch

from paddle_backends.protocol import HALF_TYPES, PLAIN_SCOPE, Array, Backend
from paddle_backends.registry import load_backend
from paddle_backends.shutdown import before_globals_are_collected
from paddle_backends.thresholds import LARGE_PASS
from paddle_backends.torch import direct, private, threads
from paddle_backends.torch.cuda import CudaAccelerator
from paddle_backends.torch.in_place import IN_PLACE

# Neither library converts these for the other, so they cross as integers of the same width.
_BIT_CARRIERS = {"bfloat16": "int16", "float8_e4m3fn": "int8", "float8_e5m2": "int8"}


def _without_autocast(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    with private.without_autocast():
        return threads.within_limit(function, *args, **kwargs)


_SHIELDED_SCOPE = SimpleNamespace(run=_without_autocast)
_LIMITED_SCOPE = SimpleNamespace(run=threads.within_limit)


class TorchBackend(Backend):
    name = "torch"
    half_types = True
    strided_views = True
    array_type = torch.Tensor

    is_contiguous = staticmethod(torch.Tensor.is_contiguous)

    def __init__(self, place: str = "cpu") -> None:
        super().__init__(place)
        self.accelerator = None if place == "cpu" else CudaAccelerator(self.device)

    def namespace(self) -> Any:
        return array_api_compat.torch

    def devices(self) -> Mapping[str, Any]:
        gpus = {f"gpu:{index}": torch.device("cuda", index) for index in range(torch.cuda.device_count())}
        return {"cpu": torch.device("cpu"), **gpus}

    def find(self, name: str) -> Any:
        device = self.device
        if name in ("empty", "ones", "zeros"):
            create = getattr(torch, name)  # it reads a shape sooner by keyword
            return lambda shape, *, dtype=None: create(
                size=(shape,) if type(shape) is int else shape, dtype=dtype, device=device
            )
        if name == "full":
            return partial(torch.full, device=device)
        return direct.ENTRIES.get(name) or super().find(name)

    def adopt(self, array: Array) -> Array:
        return array.data.resolve_conj().resolve_neg()

    def from_host(self, array: np.ndarray) -> Array:
        try:
            tensor = torch.from_numpy(array if array.flags.writeable else array.copy())
        except ValueError:  # torch has no negative strides
            tensor = torch.from_numpy(array.copy())
        except TypeError:
            if (name := array.dtype.name) not in _BIT_CARRIERS:
                raise
            return self.from_host(array.view(_BIT_CARRIERS[name])).view(getattr(torch, name))
        return tensor if self.place == "cpu" else tensor.to(self.device)

    def to_host(self, array: Array) -> np.ndarray:
        if array.itemsize < 4 and (name := self.dtype_name(array.dtype)) in _BIT_CARRIERS:
            bits = array.view(getattr(torch, _BIT_CARRIERS[name])).numpy(force=True)
            return bits.view(load_backend("numpy").native_dtype(name))
        return array.numpy(force=True)

    def host_copy(self, array: np.ndarray) -> np.ndarray:
        if array.size < LARGE_PASS or not (array.flags.c_contiguous and array.flags.writeable):
            return array.copy()
        out = np.empty(array.shape, array.dtype)
        self.scope().run(torch.Tensor.copy_, *[torch.from_numpy(side.ravel().view(np.uint8)) for side in (out, array)])
        return out

    def scope(self) -> Any:
        return _SHIELDED_SCOPE if private.is_autocast_on() else _LIMITED_SCOPE if threads.limit else PLAIN_SCOPE

    def at_most_threads(self, count: int) -> AbstractContextManager[None]:
        return threads.at_most(count)

    def shielded(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def run(*args: Any, **kwargs: Any) -> Any:
            if kwargs or threads.limit or private.is_autocast_on():
                return self.scope().run(function, *args, **kwargs)
            return function(*args)

        return run

    @classmethod
    def use_one_thread(cls) -> None:
        torch.set_num_threads(1)

    def copy(self, array: Array) -> Array:
        return array.clone(memory_format=torch.contiguous_format)

    def assign(self, array: Array, key: Any, value: Array) -> None:
        if value.untyped_storage().data_ptr() == array.untyped_storage().data_ptr():
            value = value.clone()  # torch refuses overlapping copies
        try:
            writing(array, array.__setitem__, key, value)
        except RuntimeError:
            if 0 not in (target := array[key]).stride():
                raise
            # It refuses several writes to one element too. The last one stays.
            last = tuple([slice(None) if step else slice(-1, None) for step in target.stride()])
            writing(array, target.__setitem__, last, value.expand(target.shape)[last])

    def elementwise(
        self, name: str, formula: Callable[..., Array] | None, dtype: str, result: str
    ) -> Callable[..., Array]:
        if dtype in HALF_TYPES and formula is None:
            # One torch function computes in float32 by itself.
            function, native = self.elementwise_function(name, None), self.native_dtype(result)
            return lambda *arrays: function(*arrays).to(native)
        return super().elementwise(name, formula, dtype, result)

    def overwrite(
        self, name: str, formula: Callable[..., Array] | None, x: Array, *numbers: Array, **attrs: Any
    ) -> bool:
        if write := IN_PLACE.get(name):
            writing(x, write, x, *numbers, **attrs)
        return bool(write)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=TorchBackend.use_one_thread)  # OpenMP would wait for ever for its old threads

# torch aborts on freeing a view that it made and tracked while Python was finalizing.
if private.exclude_dispatch_key and private.view_tracking_key:
    before_globals_are_collected(partial(private.exclude_dispatch_key, private.view_tracking_key, True))


def writing(target: Array, write: Callable[..., object], *args: Any, **kwargs: Any) -> None:
    """Run an in-place `write` on `target`, even if a host program's inference mode made it."""
    if target.is_inference():
        with torch.inference_mode():
            write(*args, **kwargs)
    else:
        write(*args, **kwargs)
