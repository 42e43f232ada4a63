"""Mixed precision in programs comes from `paddle.amp.auto_cast`, whose casts are recorded like any other op."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def fp16_guard() -> Iterator[None]:
    """Marks ops for Paddle's `static.amp.decorate`. Without that it has no effect, in Paddle as here."""
    yield
