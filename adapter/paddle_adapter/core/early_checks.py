"""Checks for arguments that would not fail in the call that takes them, but much later, or never end."""

from collections.abc import Sized

from paddle_adapter.core.errors import invalid, wrong_type

MOST_REPEATS = 1 << 24


def check_repeats(count: int, what: str) -> None:
    """For what is made or run one by one, and which no input's size bounds: layers, levels, iterations, workers."""
    if count > MOST_REPEATS:
        raise invalid(f"{what} can be at most {MOST_REPEATS}, not {count}")


def check_callable(value: object, what: str) -> None:
    if not callable(value):
        raise wrong_type(f"{what} must be callable, not {type(value).__name__}")


def check_collection(value: object, what: str) -> None:
    if not isinstance(value, Sized):
        raise wrong_type(f"{what} must be a collection with a length, not {type(value).__name__}")
