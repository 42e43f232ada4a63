"""Array backends: each supplies arrays, and nothing of Paddle."""

from paddle_backends.protocol import Array, Backend, Kernel, Pullback, Wanted
from paddle_backends.registry import available_backends, load_backend

__all__ = ["Array", "Backend", "Kernel", "Pullback", "Wanted", "available_backends", "load_backend"]
