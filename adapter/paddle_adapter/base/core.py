"""The names that programs take from Paddle's C++ module."""

# ruff: noqa: F401
from types import SimpleNamespace

from paddle_adapter.core import DataType, Tensor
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
from paddle_adapter.device import device_count as get_cuda_device_count
from paddle_adapter.device import (
    get_all_custom_device_type,
    get_available_custom_device,
    is_compiled_with_cinn,
    is_compiled_with_cuda,
    is_compiled_with_custom_device,
    is_compiled_with_distribute,
    is_compiled_with_ipu,
    is_compiled_with_rocm,
    is_compiled_with_xpu,
)
from paddle_adapter.static import Scope
from paddle_adapter.tensor.methods.construction import DenseTensor

eager = SimpleNamespace(Tensor=Tensor)


class VarDesc:
    VarType = VarType


def default_cpu_generator() -> Generator:
    return default_generator


def get_custom_device_count(device_type: str) -> int:
    return sum([Place(label).get_device_type() == device_type for label in get_available_custom_device()])
