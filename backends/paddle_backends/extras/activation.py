"""What activations need beyond the standard."""

from functools import partial

from paddle_backends import bell
from paddle_backends.extras import extra, on_host
from paddle_backends.protocol import Array, Backend


@extra
def normal_cdf(b: Backend, x: Array) -> Array:
    """The distribution function of the standard normal."""
    return on_host(b, partial(bell.integral, "cdf"), x)


@extra
def clamp(b: Backend, x: Array, low: float, high: float) -> Array:
    """`x` within two numbers, which may be infinite."""
    return b.xp.clip(x, low, high)
