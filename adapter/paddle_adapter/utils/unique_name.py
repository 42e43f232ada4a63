"""Names that no other tensor or layer has."""

from collections.abc import Iterator
from contextlib import contextmanager

from paddle_adapter.core.naming import UniqueNameGenerator, generate, switch

__all__ = ["generate", "guard", "switch"]


@contextmanager
def guard(new_generator: UniqueNameGenerator | str | bytes | None = None) -> Iterator[None]:
    """Count names afresh inside this block; a string becomes their prefix."""
    if isinstance(new_generator, bytes):
        new_generator = new_generator.decode()
    previous = switch(UniqueNameGenerator(new_generator) if isinstance(new_generator, str) else new_generator)
    try:
        yield
    finally:
        switch(previous)
