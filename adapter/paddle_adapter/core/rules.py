"""Gradient rules. A rule's parameter names say what the tape must keep for it, and nothing else is kept.

The first parameter is the result's gradient: a tuple, with None for the unused, if there are several results.
The others are `out`, an input's name, that name with `_shape`, an attribute's name, or `wanted`. The tape sums
what a rule returns down to its input's shape and casts it to its dtype.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

from paddle_adapter.core.graph import Node, SavedResult, attach, attach_all, save
from paddle_adapter.core.tensor import Tensor

Rule: TypeAlias = Callable[..., Any]
Fetch: TypeAlias = Callable[[Any, Sequence[Any], dict[str, Any]], Any]


def _needs(rule: Rule) -> tuple[str, ...]:
    code = rule.__code__
    return code.co_varnames[1 : code.co_argcount - len(rule.__defaults__ or ())]


def _save_results(out: Any, inputs: object, attrs: object) -> Any:
    if type(out) is tuple:
        return [SavedResult(part, position) for position, part in enumerate(out)]
    return SavedResult(out)


class Rules:
    """The rules of one primitive: one for each input (None if it has no gradient), or one `joint` for all.

    An input named `*xs` stands for all the remaining ones, as a tuple.
    """

    def __init__(
        self, name: str, inputs: Sequence[str], each: Sequence[Rule | None], joint: Rule | None = None
    ) -> None:
        self.name, self.inputs, self.each, self.joint = name, inputs, each, joint
        self.plans: dict[tuple[bool, ...], tuple[list[Fetch], Callable[..., Any]]] = {}

    def record(self, out: Any, inputs: Sequence[Tensor | None], attrs: dict[str, Any]) -> None:
        """Give `out`, a tensor or a tuple of them, its history."""
        if self.joint:
            edges = [None if x is None or x.stop_gradient else x._node or x for x in inputs]
            key: tuple[bool, ...] = ()
        else:
            edges = [
                None if rule is None or x is None or x.stop_gradient else x._node or x
                for x, rule in zip(inputs, self.each)
            ]
            key = tuple([edge is not None for edge in edges])
            if True not in key:
                return
        fetches, pullback = self.plans.get(key) or self._plan(key)
        saved = [fetch(out, inputs, attrs) for fetch in fetches]
        if type(out) is tuple:
            attach_all(out, Node(self.name, edges, partial(_gather, pullback, len(out)), saved))
        else:
            attach(out, Node(self.name, edges, pullback, saved))

    def _plan(self, key: tuple[bool, ...]) -> tuple[list[Fetch], Callable[..., Any]]:
        rules = [self.joint] if self.joint else [rule if on else None for rule, on in zip(self.each, key)]
        names = list(dict.fromkeys(n for rule in rules if rule for n in _needs(rule) if n != "wanted"))
        slots = [*names, "wanted"]
        calls = [(rule, [slots.index(n) for n in _needs(rule)] if rule else []) for rule in rules]

        def apply_each(grad: Any, wanted: Sequence[bool], *saved: Any) -> list[Any]:
            saved = (*saved, wanted)
            return [
                rule(grad, *[saved[i] for i in picks]) if want and rule else None
                for (rule, picks), want in zip(calls, wanted)
            ]

        def apply_joint(grad: Any, wanted: Sequence[bool], *saved: Any) -> Any:
            saved = (*saved, wanted)
            return self.joint(grad, *[saved[i] for i in calls[0][1]])  # type: ignore[misc]

        plan = self.plans[key] = [self._fetch(n) for n in names], apply_joint if self.joint else apply_each
        return plan

    def _fetch(self, name: str) -> Fetch:
        if name == "out":
            return _save_results
        stem = name.removesuffix("_shape")
        keep: Callable[[Any], Any] = save if stem == name else lambda x: None if x is None else x._array.shape
        if stem in self.inputs:
            at = self.inputs.index(stem)
            return lambda out, inputs, attrs: keep(inputs[at])
        if f"*{stem}" in self.inputs:
            at = self.inputs.index(f"*{stem}")
            return lambda out, inputs, attrs: [keep(x) for x in inputs[at:]]
        return lambda out, inputs, attrs: attrs[name]


def _gather(pullback: Callable[..., Any], count: int, grads: dict[int, Tensor], *rest: Any) -> Any:
    return pullback(tuple(map(grads.get, range(count))), *rest)
