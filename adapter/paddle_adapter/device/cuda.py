"""The older home of the GPU functions."""

from paddle_adapter.device.inventory import device_count, get_rng_state, manual_seed, set_rng_state  # noqa: F401
from paddle_adapter.device.runtime import *  # noqa: F403
from paddle_adapter.device.streams import *  # noqa: F403
