"""Seeding the default generator, and saving its state."""

from __future__ import annotations

from collections.abc import Sequence

from paddle_adapter.core import PlaceLike, backend_at, invalid
from paddle_adapter.core.blame import checked
from paddle_adapter.core.generator import Generator, GeneratorState, default_generator

__all__ = [
    "Generator",
    "get_cuda_rng_state",
    "get_rng_state",
    "manual_seed",
    "seed",
    "set_cuda_rng_state",
    "set_rng_state",
]


@checked
def seed(seed: int) -> Generator:
    """Start the default generator again from `seed`. It serves every backend and place.

    The numbers are the same on every backend's CPU, but are not Paddle's. It does not seed `random` or `numpy.random`.

    >>> generator = paddle.seed(7)
    >>> first = paddle.rand([3]).tolist()
    >>> generator = paddle.seed(7)
    >>> paddle.rand([3]).tolist() == first
    True
    """
    return default_generator.manual_seed(seed)


manual_seed = seed


def get_rng_state(device: PlaceLike | None = None) -> list[GeneratorState]:
    """The state of the default generator, in a list."""
    backend_at(device)
    return [default_generator.get_state()]


@checked
def set_rng_state(state_list: Sequence[GeneratorState], device: PlaceLike | None = None) -> None:
    """Go back to what `get_rng_state` gave."""
    backend_at(device)
    if len(state_list) != 1:
        raise invalid(f"set_rng_state needs a list of one state, but got {len(state_list)}")
    default_generator.set_state(state_list[0])


def get_cuda_rng_state() -> list[GeneratorState]:
    """A state for each GPU. All are that of the default generator."""
    return [default_generator.get_state() for place in backend_at(None).devices() if place.startswith("gpu")]


def set_cuda_rng_state(state_list: Sequence[GeneratorState]) -> None:
    """Go back to what `get_cuda_rng_state` gave. Without a GPU there is nothing to set."""
    if state_list and get_cuda_rng_state():
        default_generator.set_state(state_list[0])
