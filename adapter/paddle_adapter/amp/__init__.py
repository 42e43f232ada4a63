"""Automatic mixed precision."""

from paddle_adapter.amp import debugging
from paddle_adapter.amp.amp_lists import black_list, white_list
from paddle_adapter.amp.auto_cast import (
    amp_guard,
    auto_cast,
    autocast,
    get_autocast_dtype,
    is_autocast_enabled,
    is_bfloat16_supported,
    is_float16_supported,
)
from paddle_adapter.amp.decoration import decorate
from paddle_adapter.amp.grad_scaler import AmpScaler, GradScaler, OptimizerState

amp_decorate = decorate
get_autocast_cpu_dtype = get_autocast_gpu_dtype = get_autocast_dtype
