"""`paddle.device` under PyTorch's names."""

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
from paddle_adapter.device.runtime import refusing as _refusing
from paddle_adapter.device.streams import *
from paddle_adapter.tensor.creation.typed import *

is_initialized = is_available
cudart, mem_get_info = _refusing("cudart"), _refusing("mem_get_info")


def check_error(res: int) -> None:
    """Raise unless `res` is CUDA's code for success, 0."""
    if res:
        raise RuntimeError(f"(External) CUDA error {res}")
