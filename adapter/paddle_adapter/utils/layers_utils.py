"""Paddle's home for the functions on nested structures."""

from paddle_adapter.core.nests import *  # noqa: F403
