"""Paddle's name for the standard library's decorator."""

from contextlib import contextmanager as signature_safe_contextmanager

__all__ = ["signature_safe_contextmanager"]
