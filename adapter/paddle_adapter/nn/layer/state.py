"""The part of Layer that saves, loads and converts its tensors."""

from __future__ import annotations

import warnings
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, Self

import numpy as np

from paddle_adapter.core import (
    Backend,
    DataType,
    DTypeLike,
    PlaceLike,
    Tensor,
    alias,
    as_dtype,
    as_type,
    backend_at,
    constant,
    invalid,
    wrap,
    wrong_type,
)
from paddle_adapter.core.backward import gradient_of, set_gradient
from paddle_adapter.core.dtypes import bfloat16, float16, float32, float64
from paddle_adapter.core.memory import overwrite
from paddle_adapter.core.places import Place
from paddle_adapter.core.views import become
from paddle_adapter.nn.layer.members import Members
from paddle_adapter.nn.layer.registry import HookRemoveHelper
from paddle_adapter.nn.parameter import Parameter
from paddle_adapter.sharded.weights import ShardedStateDict, build_sharded_state_dict
from paddle_adapter.tensor.creation.from_data import moved
from paddle_backends import load_backend

_NAME_TABLE = "StructuredToParameterName@@"


class IncompatibleKeys(NamedTuple):
    missing_keys: list[str]
    unexpected_keys: list[str]

    def __repr__(self) -> str:
        if self.missing_keys or self.unexpected_keys:
            return f"IncompatibleKeys(missing_keys={self.missing_keys}, unexpected_keys={self.unexpected_keys})"
        return "<All keys matched successfully>"


def _values(x: Tensor) -> Tensor:
    return wrap(x._backend, x._array)


def _convert(x: Tensor, b: Backend, dtype: DataType) -> None:
    """Change the backend and dtype of a tensor and its gradient; the tensor stays the same object."""
    if not x._backend.holds_data and isinstance(x, Parameter):
        x._lazy_backend, b = b, x._backend
    if x.is_sparse():
        sparse: Any = x
        _convert(sparse._values, b, dtype)
        sparse._follow_values()
    elif b is not x._backend or dtype is not x.dtype:
        grad = gradient_of(x)
        become(x, moved(as_type(_values(x), dtype), b))
        set_gradient(x, None)
        set_gradient(x, None if grad is None else moved(as_type(_values(grad), dtype), b))


def _home(x: Tensor) -> Backend:
    return getattr(x, "_lazy_backend", None) or x._backend


def _read(key: str, value: Any, target: Tensor) -> Tensor:
    """A state dict's value, on the backend of the tensor that it is meant for."""
    values = _values(value) if isinstance(value, Tensor) else constant(_home(target), np.asarray(value))
    if not values._backend.holds_data:
        raise invalid(f"{key} in the state dict has no values: it is a lazy parameter or a static variable")
    return moved(values, _home(target))


class State(Members):
    _dtype: Any
    _state_dict_hooks: OrderedDict[int, Callable[..., Any]]

    def register_state_dict_hook(self, hook: Callable[[dict[str, Tensor]], Any]) -> HookRemoveHelper:
        """Have `hook` see each state dict; it may return another."""
        handle = HookRemoveHelper(self._state_dict_hooks)
        self._state_dict_hooks[handle._hook_id] = hook
        return handle

    def _state_dict_impl(
        self,
        destination: Any = None,
        include_sublayers: bool = True,
        structured_name_prefix: str = "",
        include_non_persistable_buffer: bool = False,
        use_hook: bool = True,
        keep_vars: bool = True,
    ) -> dict[str, Tensor]:
        state = OrderedDict() if destination is None else destination
        left_out = () if include_non_persistable_buffer else self._non_persistable_buffer_names_set
        buffers = [item for item in self._buffers.items() if item[0] not in left_out]
        for name, tensor in (*self._parameters.items(), *buffers):
            if tensor is not None:
                state[structured_name_prefix + name] = tensor if keep_vars else alias(tensor)
        for name, layer in self._sub_layers.items() if include_sublayers else ():
            if layer is not None:
                prefix = f"{structured_name_prefix}{name}."
                layer._state_dict_impl(state, True, prefix, include_non_persistable_buffer, use_hook, keep_vars)
        for hook in self._state_dict_hooks.values() if use_hook else ():
            if (result := hook(state)) is not None:
                state = result
        return state

    def state_dict(self, *args: Any, **kwargs: Any) -> dict[str, Tensor]:
        """The parameters and persistable buffers by dotted path.

        It takes `(destination, include_sublayers, structured_name_prefix, use_hook=, keep_vars=)`, or PyTorch's
        `(destination, prefix, keep_vars)`.
        """
        if "prefix" in kwargs or (len(args) > 1 and isinstance(args[1], str)):
            return self._prefixed_state_dict(*args, **kwargs)
        return self._state_dict_impl(*args, **kwargs)

    def _prefixed_state_dict(self, destination: Any = None, prefix: str = "", keep_vars: bool = False) -> Any:
        return self._state_dict_impl(destination, True, prefix, keep_vars=keep_vars)

    def to_static_state_dict(
        self,
        destination: Any = None,
        include_sublayers: bool = True,
        structured_name_prefix: str = "",
        use_hook: bool = True,
        keep_vars: bool = True,
    ) -> dict[str, Tensor]:
        """The state dict, with the buffers that are not persistable too."""
        return self._state_dict_impl(destination, include_sublayers, structured_name_prefix, True, use_hook, keep_vars)

    def sharded_state_dict(self, structured_name_prefix: str = "") -> ShardedStateDict:
        """The state dict for a sharded checkpoint. Each sublayer may describe its own tensors."""
        own = self.state_dict(structured_name_prefix="", include_sublayers=False)
        state = build_sharded_state_dict(own, prefix=structured_name_prefix)
        for name, layer in self._sub_layers.items():
            if layer is not None:
                state |= layer.sharded_state_dict(structured_name_prefix=f"{structured_name_prefix}{name}.")
        return state

    def _full(self, aoa_config: Mapping[str, Any] | None = None, **kwargs: Any) -> Iterator[tuple[str, Tensor]]:
        """The name and a copy of each weight, renamed and rearranged by the statements of `aoa_config`."""
        from paddle_adapter.sharded.rearranging import full_param  # few programs need it

        return full_param(self.sharded_state_dict(), aoa_config, **kwargs)

    full: Any = _full  # some losses have a setting of this name

    def set_state_dict(
        self, state_dict: Mapping[str, Any], use_structured_name: bool = True
    ) -> tuple[list[str], list[str]]:
        """Copy in tensors or arrays, by dotted path or else by name. Gives the missing and the unexpected keys."""
        return self._load(state_dict, use_structured_name)

    def _load(self, state: Mapping[str, Any], by_path: bool, assign: bool = False) -> tuple[list[str], list[str]]:
        if not isinstance(state, Mapping):
            raise wrong_type(f"A state dict maps names to tensors; this is a {type(state).__name__}")
        missing, matched = [], {}
        for path, target in self._state_dict_impl(use_hook=False).items():
            key = path if by_path else target.name
            value = state.get(key)
            if value is None:  # libraries filter and search for Paddle's wording of both problems
                problem = "it is not found in the provided dict"
            elif (shape := list(value.shape if isinstance(value, Tensor) else np.shape(value))) != target.shape:
                problem = f"it has the shape {shape}, but the expected shape is {list(target.shape)}"
            else:
                matched[key] = target
                continue
            missing.append(key)
            warnings.warn(f"Skip loading for {key}: {problem}.", stacklevel=3)
        for key, target in matched.items():
            if target.is_sparse():
                target.set_value(state[key].astype(target.dtype))
                continue
            values = _read(key, state[key], target)
            if isinstance(target, Parameter):
                target.allocate()
            if assign:
                shares = isinstance(state[key], Tensor) and state[key]._backend is values._backend
                become(target, alias(state[key]) if shares else values)
            else:
                overwrite(target, as_type(values, target.dtype)._array)
        return missing, [key for key in state if key not in matched and key != _NAME_TABLE]

    set_dict = load_dict = set_state_dict

    def load_state_dict(
        self, state_dict: Mapping[str, Any], strict: bool = True, assign: bool = False
    ) -> IncompatibleKeys:
        """`set_state_dict` that raises on any mismatch if `strict`, and shares the given memory if `assign`."""
        keys = IncompatibleKeys(*(self._load(state_dict, True, True) if assign else self.set_state_dict(state_dict)))
        if strict and any(keys):
            raise RuntimeError(
                f"The state dict does not fit {type(self).__name__}. "
                f"Missing key(s): {keys.missing_keys}. Unexpected key(s): {keys.unexpected_keys}."
            )
        return keys

    def get_extra_state(self) -> Any:
        """For subclasses to define."""
        raise RuntimeError(f"{type(self).__name__} does not define get_extra_state()")

    def _to_impl(
        self,
        device: PlaceLike | None = None,
        dtype: DTypeLike | None = None,
        blocking: bool | None = None,
        non_blocking: bool | None = None,
        include_sublayers: bool = True,
        floating_only: bool = False,
    ) -> Self:
        target = None if dtype is None else as_dtype(dtype)
        backend_at(device)  # refuses a bad place before anything has changed
        for layer in self.sublayers(include_self=True) if include_sublayers else [self]:
            for x in layer.parameters(False) + layer.buffers(False):
                keeps = target is None or (floating_only and x.dtype.kind != "f")
                _convert(x, backend_at(device, _home(x)), x.dtype if keeps else as_dtype(target))
            layer._dtype = target or layer._dtype
        return self

    def to(
        self,
        device: Any = None,
        dtype: DTypeLike | None = None,
        blocking: bool | None = None,
        non_blocking: bool | None = None,
    ) -> Self:
        """Move and cast the parameters and buffers in place. Copies always finish before this returns."""
        if isinstance(device, Tensor):
            device, dtype = device.place, dtype or device.dtype
        elif isinstance(device, DataType) and dtype is None:
            device, dtype = None, device
        # Casting an index buffer to a float type would ruin it.
        return self._to_impl(device, dtype, floating_only=dtype is not None and as_dtype(dtype).kind == "f")

    def to_backend(self, name: str) -> Self:
        """Move the parameters and buffers to the named backend, in place."""
        for x in self.parameters() + self.buffers():
            _convert(x, load_backend(name), x.dtype)
        return self

    def type(self, dst_type: DTypeLike) -> Self:
        """Cast every parameter and buffer, integers too."""
        return self._to_impl(dtype=_named_dtype(dst_type))

    def astype(self, dtype: DTypeLike | None = None) -> Self:
        """Cast the parameters and buffers in place."""
        return self.to(dtype=_named_dtype(dtype))

    def _cast_floats(self, dtype: DataType, excluded: Any) -> Self:
        kinds = excluded if isinstance(excluded, list | tuple) else [] if excluded is None else [excluded]
        if not all(map(callable, kinds)):
            raise wrong_type(f"excluded_layers takes Layer classes, not {excluded!r}")
        for layer in self.sublayers(include_self=True):
            keeps_statistics = excluded is None and dtype.is_half and layer.__class__.__name__ == "BatchNorm"
            if layer.__class__ not in kinds and not keeps_statistics:
                layer._to_impl(dtype=dtype, include_sublayers=False, floating_only=True)
        return self

    def float(self, excluded_layers: Any = None) -> Self:
        """Cast the floats to float32, except in layers of the given classes."""
        return self._cast_floats(float32, excluded_layers)

    def float16(self, excluded_layers: Any = None) -> Self:
        """Cast the floats to float16, except in layers of the given classes (by default, BatchNorm)."""
        return self._cast_floats(float16, excluded_layers)

    def bfloat16(self, excluded_layers: Any = None) -> Self:
        """Cast the floats to bfloat16, except in layers of the given classes (by default, BatchNorm)."""
        return self._cast_floats(bfloat16, excluded_layers)

    def half(self) -> Self:
        """Cast the floats to float16."""
        return self.to(dtype=float16)

    def double(self) -> Self:
        """Cast the floats to float64."""
        return self.to(dtype=float64)

    def cpu(self) -> Self:
        """Move to the CPU."""
        return self._to_impl("cpu")

    def cuda(self, device: int | Place | None = None) -> Self:
        """Move to a GPU."""
        return self._to_impl(device if isinstance(device, Place) else f"gpu:{device or 0}")

    def xpu(self, device: int | Place | None = None) -> Self:
        """Move to an XPU."""
        return self._to_impl(device if isinstance(device, Place) else f"xpu:{device or 0}")


def _named_dtype(dtype: Any) -> DataType:
    if dtype is None:
        raise invalid("A layer cannot be cast to the dtype None")
    try:
        return as_dtype(dtype)
    except TypeError:
        raise invalid(f"A layer cannot be cast to {dtype!r}, which is not a dtype") from None
