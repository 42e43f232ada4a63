"""The names that programs take from Paddle's C++ module."""

# ruff: noqa: F401
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from paddle_adapter.amp import is_bfloat16_supported, is_float16_supported
from paddle_adapter.autograd import is_grad_enabled as _has_grad
from paddle_adapter.autograd import set_grad_enabled as _set_has_grad
from paddle_adapter.core import DataType, DTypeLike, as_dtype
from paddle_adapter.core import Tensor as _EagerTensor
from paddle_adapter.core.dtypes import VarType
from paddle_adapter.core.errors import EnforceNotMet
from paddle_adapter.core.generator import Generator, GeneratorState, default_generator
from paddle_adapter.core.places import (
    CPUPlace,
    CUDAPinnedPlace,
    CUDAPlace,
    CustomPlace,
    IPUPlace,
    Place,
    XPUPinnedPlace,
    XPUPlace,
)
from paddle_adapter.core.tape import saving_hooks
from paddle_adapter.core.unsupported_names import unsupported_name
from paddle_adapter.device import device_count as get_cuda_device_count
from paddle_adapter.device import (
    get_all_custom_device_type,
    get_all_device_type,
    get_available_custom_device,
    get_available_device,
    is_compiled_with_cinn,
    is_compiled_with_cuda,
    is_compiled_with_custom_device,
    is_compiled_with_distribute,
    is_compiled_with_ipu,
    is_compiled_with_rocm,
    is_compiled_with_xpu,
)
from paddle_adapter.framework.flags import get_flags, set_flags
from paddle_adapter.framework.tracer import AmpLevel
from paddle_adapter.static import Scope
from paddle_adapter.tensor import finfo, iinfo
from paddle_adapter.tensor.methods.construction import DenseTensor

Tensor = DenseTensor
default_cuda_generator = unsupported_name("paddle.base.core.default_cuda_generator")
default_custom_device_generator = unsupported_name("paddle.base.core.default_custom_device_generator")
device_memory_stat_current_value = unsupported_name("paddle.base.core.device_memory_stat_current_value")
device_memory_stat_peak_value = unsupported_name("paddle.base.core.device_memory_stat_peak_value")


class eager:
    Tensor = _EagerTensor
    _run_custom_op = unsupported_name("paddle.base.core.eager._run_custom_op")
    # Empty: on a GPU, libraries look here for fused kernels, and go on without those that are missing.
    ops = SimpleNamespace(legacy=SimpleNamespace())

    @staticmethod
    def register_saved_tensors_hooks(pack_hook: Callable[..., Any], unpack_hook: Callable[..., Any]) -> None:
        """`autograd.saved_tensors_hooks`, until `reset_saved_tensors_hooks`."""
        saving_hooks.set((pack_hook, unpack_hook))

    @staticmethod
    def reset_saved_tensors_hooks() -> None:
        saving_hooks.set(None)


class VarDesc:
    VarType = VarType


def size_of_dtype(dtype: DTypeLike) -> int:
    return as_dtype(dtype).itemsize


def is_compiled_with_onednn() -> bool:
    """False: none of the libraries that Paddle can be built with is used here."""
    return False


is_compiled_with_mkldnn = is_compiled_with_nccl = is_compiled_with_onednn
supports_bfloat16 = is_bfloat16_supported


def default_cpu_generator() -> Generator:
    return default_generator


def get_custom_device_count(device_type: str) -> int:
    return sum([Place(label).get_device_type() == device_type for label in get_available_custom_device()])


def _switch(flag: str) -> tuple[Callable[..., None], Callable[[], bool]]:
    return lambda value, print_flag=False: set_flags({flag: value}), lambda: get_flags(flag)[flag]


# Paddle needs these switches for higher-order gradients. Here those always work, so they are only remembered.
_set_prim_all_enabled, _is_all_prim_enabled = _switch("FLAGS_prim_all")
_set_prim_forward_enabled, _is_fwd_prim_enabled = _switch("FLAGS_prim_forward")
_set_prim_backward_enabled, _is_bwd_prim_enabled = _switch("FLAGS_prim_backward")
set_prim_eager_enabled, _is_eager_prim_enabled = _switch("FLAGS_prim_eager")
