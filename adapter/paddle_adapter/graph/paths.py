"""Running a call once for each way that its undecided comparisons can go."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from paddle_backends.unknown import (
    Atom,
    NeedsValue,
    Unknown,
    certainly,
    evaluate,
    fresh_size,
    may_divide_by_zero,
    simplified,
)
from paddle_backends.unknown.facts import Facts, assumed

_MOST_RUNS = 300
_MOST_ANSWERS = 300
"""On one path. A loop such as `while size > 1` would otherwise never end."""


class Path(Facts):
    """One way through a call: what it took to be true, and what the call then gave."""

    result: Any
    has_unseen_siblings = False
    """Whether exploring gave up before it had tried every other path."""

    def __init__(self, answer: Callable[[Unknown], bool], given: Sequence[Unknown] = ()) -> None:
        """`answer` is asked each undecided comparison. `given` are assumptions of earlier paths."""
        super().__init__()
        self.answer = answer
        self.assumptions: list[Unknown] = []
        """Each is 1 wherever a run takes this path."""
        for fact in given:
            self.learn(fact.atom or (1 - fact).atom, fact.atom is not None)

    def decide(self, condition: Atom) -> bool:
        return self.take(condition, bool(self.answer(Unknown({(condition,): 1}))))

    def presume(self, condition: Atom, holds: bool) -> bool:
        """Exploring tries no other answer, but whoever follows one path may know better."""
        return self.take(condition, holds) if isinstance(self.answer, _Script) else self.decide(condition)

    def take(self, condition: Atom, holds: bool) -> bool:
        asked = Unknown({(condition,): 1})
        self.assumptions.append(asked if holds else 1 - asked)
        self.learn(condition, holds)
        return holds

    @contextmanager
    def followed(self) -> Iterator[None]:
        token = assumed.set(self)
        try:
            yield
        finally:
            assumed.reset(token)


def usual_answer(condition: Any) -> bool:
    """Sizes are usually large, and unlike each other."""
    return condition.atom.function is operator.ge


class _Script:
    """Answers for one path. `turns` says of each question whether it gets the unusual answer."""

    def __init__(self, turns: Sequence[bool]) -> None:
        self.turns, self.planned, self.asked = list(turns), len(turns), 0

    def __call__(self, condition: Unknown) -> bool:
        if self.asked == _MOST_ANSWERS:
            raise NeedsValue
        if self.asked == len(self.turns):
            self.turns.append(False)
        self.asked += 1
        return usual_answer(condition) != self.turns[self.asked - 1]

    def alternatives(self) -> list[_Script]:
        return [_Script([*self.turns[:at], True]) for at in range(self.planned, len(self.turns))]


def _is_check(error: BaseException) -> bool:
    """Whether a real run would raise it too. Python's own complaint about an operand may be about an Unknown."""
    while error.__cause__ not in (None, error):
        error = error.__cause__
    return "Unknown" not in str(error) and "MetaArray" not in str(error)


def explore(run: Callable[[], Any], given: Sequence[Unknown] = ()) -> list[Path]:
    """The paths on which `run` returns, the most usual first. Those on which it raises are its checks."""
    scripts = [_Script([])]
    found: dict[tuple[bool, ...], Path] = {}
    errors: list[Exception] = []
    while scripts and len(found) + len(errors) < _MOST_RUNS:
        script = min(scripts, key=operator.attrgetter("planned"))  # early questions decide the most
        scripts.remove(script)
        path = Path(script, given)
        try:
            with path.followed():
                path.result = run()
            found[tuple(script.turns)] = path
        except Exception as error:
            if path.needed:
                raise path.needed from None
            if not _is_check(error):
                raise NeedsValue from error
            errors.append(error)
        scripts += script.alternatives()
    if not found:
        raise NeedsValue() if scripts else errors[0]
    for path in found.values():
        path.has_unseen_siblings = bool(scripts)
    return [found[turns] for turns in sorted(found)]


def agreed(paths: Sequence[Path], sizes: Sequence[Any]) -> Any:
    """A size that equals each of `sizes` on its own path. If none of them does, a fresh symbol."""

    def fits(candidate: Any, path: Path, size: Any) -> bool:
        with path.followed():
            if candidate is not size and may_divide_by_zero(candidate):
                return False
            # Building it anew applies this path's facts to its inner parts.
            return certainly(candidate == size) or certainly(evaluate(candidate - size, {}) == 0)

    if paths[0].has_unseen_siblings:
        return fresh_size()
    with paths[0].followed():
        usual = simplified(sizes[0])
    for candidate in [usual, *sizes]:
        if len(paths) == 1 or all([fits(candidate, path, size) for path, size in zip(paths, sizes)]):
            return candidate
    return fresh_size()
