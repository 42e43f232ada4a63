"""Small tools for programs built on Paddle."""

from paddle_adapter.utils import unique_name
