"""The source of random numbers: one NumPy generator, so that a seed means the same on every backend."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from paddle_adapter.core.dtypes import DataType
from paddle_adapter.core.host import host_dtype
from paddle_adapter.core.places import PlaceLike, backend_at
from paddle_backends import Array, Backend
from paddle_backends.quiet import quiet

Stream: TypeAlias = "np.random.Generator"
Sampler: TypeAlias = Callable[..., object]
"""`sample(stream, out, *parameters)` fills the flat array `out`, in which half types are float32."""

# Each block of a large draw has a stream of its own, so the numbers do not depend on the thread count.
_BLOCK = 1 << 17
_host_dtype = cache(host_dtype)


def new_stream(seed: Any) -> Stream:
    return np.random.Generator(np.random.SFC64(seed))


class GeneratorState(NamedTuple):
    """A point in a generator's sequence."""

    seed: int
    bits: Mapping[str, Any]

    def current_seed(self) -> int:
        return self.seed


class Generator:
    """A sequence of random numbers. Until it is given a seed, the operating system picks one."""

    def __init__(self, device: PlaceLike | None = None) -> None:
        if device is not None:
            backend_at(device)
        self.seed()

    @cached_property
    def stream(self) -> Stream:  # on first use, since numpy.random is slow to import
        return vars(self).setdefault("stream", new_stream(self._seed))  # or two threads would draw the same numbers

    def manual_seed(self, seed: int) -> Generator:
        """Start again from `seed`."""
        self._seed = int(seed) % 2**64
        vars(self).pop("stream", None)
        return self

    def seed(self) -> int:
        """Start again from a seed that the operating system picks, and give that seed."""
        return self.manual_seed(int.from_bytes(os.urandom(8))).initial_seed()

    def initial_seed(self) -> int:
        return self._seed

    def get_state(self) -> GeneratorState:
        return GeneratorState(self._seed, self.stream.bit_generator.state)

    def set_state(self, state: GeneratorState) -> None:
        self._seed, self.stream.bit_generator.state = state

    def random(self) -> int:
        """The next 64 random bits."""
        return int(self.stream.bit_generator.random_raw())


default_generator = Generator()


def generator() -> Stream:
    return default_generator.stream


def reseed(seed: int) -> Stream:
    return default_generator.manual_seed(seed).stream


@contextmanager
def keeping_random_state() -> Iterator[None]:
    source = generator().bit_generator
    state = source.state
    try:
        yield
    finally:
        source.state = state


def draw(
    b: Backend,
    shape: tuple[int, ...],
    dtype: DataType,
    sample: Sampler,
    *parameters: np.ndarray,
    stream: Stream | None = None,
) -> Array:
    """A random array on `b`, for the forward of a primitive that `draws`.

    Each of `parameters` is flat, with one value for each element.
    """
    stream = stream or default_generator.stream
    out = np.empty(shape, _host_dtype(dtype))
    flat = out.ravel()
    if flat.size > _BLOCK or dtype.is_half:
        _fill_blocks(stream, flat, dtype.is_half, sample, parameters)
    elif parameters:
        quiet().run(sample, stream, flat, *parameters)
    else:  # unpacking costs even when there is nothing to unpack
        quiet().run(sample, stream, flat)
    return b.from_host(out)


def _fill_blocks(
    stream: Stream, flat: np.ndarray, is_half: bool, sample: Sampler, parameters: tuple[np.ndarray, ...]
) -> None:
    from paddle_backends.numpy.threads import for_each

    key = int(stream.bit_generator.random_raw()) if flat.size > _BLOCK else None

    def fill(start: int) -> None:
        span = slice(start, start + _BLOCK)
        out = np.empty(flat[span].size, np.float32) if is_half else flat[span]
        sample(stream if key is None else new_stream([key, start]), out, *[values[span] for values in parameters])
        if is_half:
            flat[span] = out

    for_each(fill, range(0, flat.size, _BLOCK))
