"""Named sequences of random numbers beside the default one."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from paddle_adapter.core.generator import Generator, GeneratorState, default_generator

MODEL_PARALLEL_RNG = "model_parallel_rng"


class RNGStatesTracker:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.states_: dict[str, GeneratorState] = {}
        self.seeds_: set[int] = set()

    def add(self, name: str, seed: int) -> None:
        if seed in self.seeds_ or name in self.states_:
            raise ValueError(f"The tracker already has the name {name!r} or the seed {seed}")
        self.seeds_.add(seed)
        self.states_[name] = Generator().manual_seed(seed).get_state()

    def get_states_tracker(self) -> dict[str, GeneratorState]:
        return dict(self.states_)

    def set_states_tracker(self, states: dict[str, GeneratorState]) -> None:
        self.states_ = dict(states)

    @contextmanager
    def rng_state(self, name: str = MODEL_PARALLEL_RNG) -> Iterator[None]:
        """Draw from the named sequence in this block."""
        if name not in self.states_:
            raise ValueError(f"The tracker has no state {name!r}, only {list(self.states_)}")
        outer = default_generator.get_state()
        default_generator.set_state(self.states_[name])
        try:
            yield
        finally:
            self.states_[name] = default_generator.get_state()
            default_generator.set_state(outer)


RNG_STATE_TRACKER = RNGStatesTracker()


def get_rng_state_tracker() -> RNGStatesTracker:
    return RNG_STATE_TRACKER


def model_parallel_random_seed(seed: int | None = None) -> None:
    """Seed the default sequence, and the tracker's model-parallel one differently."""
    seed = Generator().random() if seed is None else seed
    RNG_STATE_TRACKER.reset()
    RNG_STATE_TRACKER.add(MODEL_PARALLEL_RNG, seed + 1)
    default_generator.manual_seed(seed)
