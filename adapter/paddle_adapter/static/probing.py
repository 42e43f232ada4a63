"""The outcome of a call that needs a size or a value which is unknown.

Such a call is tried with several made-up sizes, and failing that with made-up values. A size of its result counts
as known only if every trial agrees on it and no value was made up.
"""

from __future__ import annotations

import itertools
import math
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np

from paddle_adapter.core import UNKNOWN, Backend, Tensor, constant, current_backend, to_host
from paddle_adapter.core.generator import generator
from paddle_adapter.static.structure import leaves, refilled
from paddle_adapter.static.trial import Call, Outcome, Written, common_shape, outline
from paddle_adapter.static.value import META
from paddle_backends import load_backend

Shapes = tuple[tuple[int, ...], ...]

_LARGEST_SETTING = 1024


def computing_backend() -> Backend:
    return current_backend() if current_backend().holds_data else load_backend("numpy")


@contextmanager
def keeping_random_state() -> Iterator[None]:
    source = generator().bit_generator
    state = source.state
    try:
        yield
    finally:
        source.state = state


def _shapes(call: Call, size: int, growth: int = 0) -> Shapes:
    """The inputs' shapes with `size`, `size + growth` and so on for what is unknown."""
    made_up = (size + growth * at for at in itertools.count())
    return tuple([tuple([next(made_up) if own is UNKNOWN else own for own in x._shape]) for x in call.inputs])


def _known_sizes(call: Call) -> list[int]:
    return sorted({size for x in call.inputs for size in x._shape if size is not UNKNOWN})


def _past(sizes: Sequence[int]) -> int:
    """A size beyond these, with many divisors."""
    return (max(sizes, default=0) // 12 + 1) * 12


def _settings(call: Call) -> list[int]:
    """The integers among the arguments that may be windows or bounds."""
    return [abs(number) for number in leaves(call.arguments, int) if abs(number) <= _LARGEST_SETTING]


def _trial_shapes(call: Call) -> list[Shapes]:
    large = _past(_settings(call))
    trials = [_shapes(call, size) for size in (2, 3, 1, large, 2 * large, *_known_sizes(call))]
    return list(dict.fromkeys([*trials, _shapes(call, large, large)]))


def _on_shapes(call: Call, trials: Sequence[Shapes], constants: Sequence[Tensor | None]) -> dict[Shapes, Outcome]:
    """The outcomes of the trials that succeed."""
    outcomes = {}
    for shapes in trials:
        stand_ins = [
            outline(x, shape) if value is None else _copy(value)
            for x, shape, value in zip(call.inputs, shapes, constants)
        ]
        with suppress(Exception), warnings.catch_warnings(action="ignore"):
            outcomes[shapes] = call.attempt(META, stand_ins)
    return outcomes


def cross_checked(call: Call, outcome: Outcome) -> Outcome:
    """Correct what a call gave for unknown sizes, by what it gives for small and for huge ones.

    An op that branches on a size may claim too much, and one that divides it out again may know too little.
    """
    huge = _past([*_settings(call), *_known_sizes(call)])
    trials = list(dict.fromkeys([_shapes(call, 1), _shapes(call, 2), _shapes(call, huge), _shapes(call, huge, huge)]))
    ranks = [x.ndim for x in leaves(outcome, Tensor)]
    found = _on_shapes(call, trials, [None] * len(call.inputs))
    alike = {key: other for key, other in found.items() if [x.ndim for x in leaves(other, Tensor)] == ranks}
    covers_the_range = trials[2] in alike and (trials[0] in alike or trials[1] in alike)
    return _merged([*alike.values()] if covers_the_range else [outcome, *alike.values()], trusted=True) or outcome


def with_made_up_sizes(call: Call, constants: Sequence[Tensor | None]) -> Outcome | None:
    outcomes = _on_shapes(call, _trial_shapes(call), constants)
    # One success is evidence only if it says that the unknown size must equal another.
    trusted = len(outcomes) > 1 or any([_shapes(call, size) in outcomes for size in (*_known_sizes(call), UNKNOWN)])
    return _merged(list(outcomes.values()), trusted)


def _copy(x: Tensor) -> Tensor:
    return constant(computing_backend(), to_host(x), x.dtype)


def _on_values(call: Call, shapes: Shapes, constants: Sequence[Tensor | None]) -> list[Outcome]:
    """The outcomes of those ways to fill the inputs that succeed."""
    b, outcomes = computing_backend(), []
    for start, step in ((1, 0), (2, 0), (0, 0), (0, 1), (1, 1)):
        stand_ins = []
        for x, shape, value in zip(call.inputs, shapes, constants):
            if value is not None or x._backend.holds_data:
                stand_ins.append(_copy(x if value is None else value))
            else:
                stand_ins.append(constant(b, (start + step * np.arange(math.prod(shape))).reshape(shape), x.dtype))
        with suppress(Exception), warnings.catch_warnings(action="ignore"):
            outcomes.append(call.attempt(b, stand_ins))
    return outcomes


def with_made_up_values(call: Call, constants: Sequence[Tensor | None], most_elements: int) -> Outcome | None:
    affordable = [shapes for shapes in _trial_shapes(call) if sum(map(math.prod, shapes)) <= most_elements]
    successes = filter(None, (_on_values(call, shapes, constants) for shapes in affordable))
    return _merged([outcome for outcomes in itertools.islice(successes, 2) for outcome in outcomes], trusted=False)


def _form(leaf: Any) -> Any:
    return leaf.dtype if isinstance(leaf, Tensor) else leaf.position if isinstance(leaf, Written) else repr(leaf)


def _merged(outcomes: list[Outcome], trusted: bool) -> Outcome | None:
    """What all outcomes have in common; None if even their structure differs."""
    if len({tuple(map(_form, leaves(outcome))) for outcome in outcomes}) != 1:
        return None
    merged = []
    for versions in zip(*[leaves(outcome, Tensor) for outcome in outcomes]):
        # An op that drops axes of length 1 gives several ranks; an unknown size is taken to be longer.
        rank = max([x.ndim for x in versions])
        shapes = [x._shape for x in versions if x.ndim == rank]
        merged.append(outline(versions[0], common_shape(shapes) if trusted else (UNKNOWN,) * rank))
    return refilled(outcomes[0], merged, Tensor)
