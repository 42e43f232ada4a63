"""`paddle.device` under PyTorch's names."""

from paddle_adapter._imports import lazy_names as _lazy_names
from paddle_adapter.device import (
    current_device,
    device,
    device_count,
    get_rng_state,
    is_available,
    is_bf16_supported,
    manual_seed,
    manual_seed_all,
    set_device,
    set_rng_state,
)
from paddle_adapter.device.runtime import *
from paddle_adapter.device.runtime import mem_get_info
from paddle_adapter.device.streams import *
from paddle_adapter.tensor.creation.typed import *

is_initialized = is_available

__getattr__, __dir__ = _lazy_names(__name__)


def check_error(res: int) -> None:
    """Raise unless `res` is CUDA's code for success, 0."""
    if res:
        raise RuntimeError(f"(External) CUDA error {res}")
