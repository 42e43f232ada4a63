"""What activations need beyond the standard."""

from paddle_backends.extras import extra, on_host
from paddle_backends.extras.special import special_function
from paddle_backends.protocol import Array, Backend


@extra
def normal_cdf(b: Backend, x: Array) -> Array:
    """The distribution function of the standard normal."""
    return on_host(b, special_function("ndtr"), x)


@extra
def clamp(b: Backend, x: Array, low: float, high: float) -> Array:
    """`x` within two numbers, which may be infinite."""
    return b.xp.clip(x, low, high)
