"""Paddle's decorator that hands a function to its inference engine."""

from paddle_adapter.core.unsupported_names import unsupported_name

inference = unsupported_name("paddle.incubate.jit.inference")


def is_inference_mode(function: object) -> bool:
    """Whether `inference` has decorated `function`, which it never can here."""
    return False
