"""What a program is made of: recorded calls, and the subprograms that control flow takes as arguments."""

from __future__ import annotations

import reprlib
import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

from paddle_adapter.core import Tensor
from paddle_adapter.static.structure import leaves, mapped
from paddle_adapter.static.value import Slot

Source: TypeAlias = Slot | Tensor
"""What a step reads: a result of this run, or a real tensor such as a parameter."""


@dataclass(eq=False)
class Step:
    """`results = function(*args, **kwargs)`, with slots where the tensors of a run go."""

    type: str
    function: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: dict[str, Any] = field(default_factory=dict)
    results: Any = None
    writes: dict[Slot, Slot] = field(default_factory=dict)
    """For each input that the function writes to, the slot of the copy that it gets instead."""
    has_effect: bool = False
    """It changes something outside the run, so it runs even if nothing reads its results."""
    grad_enabled: bool = True
    differentiates: bool = False
    """It reads the tape, so the steps that lead to it must write one."""
    trains: bool = False
    """It computes or applies gradients, so a clone for testing leaves it out."""

    def name(self) -> str:
        return self.type

    @cached_property
    def subprograms(self) -> list[Subprogram]:
        return leaves((self.args, self.kwargs), Subprogram)

    @cached_property
    def inputs(self) -> list[Source]:
        captured = [source for subprogram in self.subprograms for source in subprogram.captured]
        return distinct([*leaves((self.args, self.kwargs), Slot | Tensor), *captured])

    @cached_property
    def outputs(self) -> list[Slot]:
        return [*leaves(self.results, Slot), *self.writes.values()]

    def __repr__(self) -> str:
        args, kwargs = mapped(_Shown, (self.args, self.kwargs))
        arguments = ", ".join([*map(repr, args), *[f"{key}={value!r}" for key, value in kwargs.items()]])
        call = f"{self.type}({arguments})"
        return f"{', '.join([slot.declaration() for slot in self.outputs])} = {call}" if self.outputs else call


@dataclass(eq=False)
class Subprogram:
    """A branch or a loop's body. A step's function gets it as a function from `parameters` to `results`."""

    steps: list[Step]
    parameters: list[Slot]
    results: list[Any]

    @cached_property
    def captured(self) -> list[Source]:
        """What it reads from outside."""
        own = {id(slot) for slot in (*self.parameters, *[slot for step in self.steps for slot in step.outputs])}
        read = [*[source for step in self.steps for source in step.inputs], *leaves(self.results, Slot | Tensor)]
        return distinct([source for source in read if id(source) not in own])

    def __repr__(self) -> str:
        body = "\n".join([*map(repr, self.steps), f"return {mapped(_Shown, self.results)}"])
        return f"{self.parameters} {{\n{textwrap.indent(body, '    ')}\n}}"


class _Shown:
    def __init__(self, leaf: Any) -> None:
        self.leaf = leaf

    def __repr__(self) -> str:
        if isinstance(self.leaf, Slot | Tensor):
            return self.leaf.name
        return repr(self.leaf) if isinstance(self.leaf, Subprogram) else " ".join(reprlib.repr(self.leaf).split())


def distinct(items: Iterable[Any]) -> list[Any]:
    """By identity, since `==` on tensors is an op."""
    return list({id(item): item for item in items}.values())


def leading_to(steps: Sequence[Step], wanted: Iterable[Any], keep: Callable[[Step], bool]) -> list[Step]:
    """The steps that `keep` accepts, and all that these or the `wanted` slots depend on, in order."""
    read, kept = set(map(id, wanted)), []
    for step in reversed(steps):
        if keep(step) or not read.isdisjoint(map(id, step.outputs)):
            kept.append(step)
            read.update(map(id, step.inputs))
    return kept[::-1]
