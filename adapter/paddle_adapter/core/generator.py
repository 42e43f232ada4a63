"""The source of random numbers: one NumPy generator, so that a seed means the same on every backend."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from numpy.random import Generator

_generator: Generator | None = None


def generator() -> Generator:
    return _generator or reseed(None)


def reseed(seed: int | None) -> Generator:
    global _generator
    from numpy.random import SFC64, Generator

    _generator = Generator(SFC64(None if seed is None else seed % 2**64))
    return _generator
