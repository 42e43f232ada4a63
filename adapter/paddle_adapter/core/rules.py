"""Gradient rules. A rule's parameter names say what the tape must keep for it, and nothing else is kept.

The first parameter is the result's gradient: a tuple, with None for the unused, if there are several results.
The others are `out`, an input's name, that name with `_shape`, an attribute's name, or `wanted`. The tape sums
what a rule returns down to its input's shape and casts it to its dtype.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

from paddle_adapter.core.graph import Edge, Node, SavedGroup, SavedResult, Scalar, attach_all, edge, save, save_all
from paddle_adapter.core.tensor import Tensor

Rule: TypeAlias = Callable[..., Any]
_Keeper: TypeAlias = Callable[[Any, Sequence[Any], Sequence[Any], Sequence[Edge]], Any]
"""Gives what is kept for one parameter of a rule, from a call's result, inputs, attributes and edges."""


def _needs(rule: Rule) -> tuple[str, ...]:
    code = rule.__code__
    return code.co_varnames[1 : code.co_argcount - len(rule.__defaults__ or ())]


class Rules:
    """A rule for each input (None if it has no gradient), or one `joint` rule for all.

    An input named `*xs` stands for all the remaining ones, as a tuple.
    """

    def __init__(
        self, name: str, inputs: Sequence[str], attrs: Sequence[str], each: Sequence[Rule | None], joint: Rule | None
    ) -> None:
        self.name, self.inputs, self.attrs, self.each, self.joint = name, list(inputs), list(attrs), each, joint
        self.plans: dict[int, tuple[list[_Keeper], Callable[..., Any]]] = {}
        """By the inputs whose gradients are wanted, as bits."""

    def record(self, out: Any, inputs: Sequence[Tensor | None], attrs: Sequence[Any]) -> None:
        """Give a result, or a tuple of them, its history."""
        edges: list[Edge] = []
        wanted = 0
        if self.joint:
            edges, wanted = list(map(edge, inputs)), 1
        else:
            for x, rule in zip(inputs, self.each):
                source = rule and edge(x)
                edges.append(source)
                wanted += wanted + (source is not None)
        if not wanted:
            return
        keepers, pullback = self.plans.get(wanted) or self.plans.setdefault(wanted, self._plan(edges))
        saved = []
        for keep in keepers:
            saved.append(keep(out, inputs, attrs, edges))
        if type(out) is tuple:
            attach_all(out, Node(self.name, edges, partial(_gather, pullback, len(out)), saved))
        else:
            out._node = Node(self.name, edges, pullback, saved, out._array.shape, out.dtype)
            out.stop_gradient = False

    def _plan(self, edges: Sequence[Edge]) -> tuple[list[_Keeper], Callable[..., Any]]:
        rules = [self.joint] if self.joint else [source and rule for source, rule in zip(edges, self.each)]
        needs = [need for rule in rules if rule for need in _needs(rule) if need != "wanted"]
        # Inputs first and in order, which is how Paddle shows them to `saved_tensors_hooks`.
        kept = list(dict.fromkeys([*filter(needs.__contains__, self.inputs), *needs]))
        calls = [(rule, [[*kept, "wanted"].index(need) for need in _needs(rule)] if rule else []) for rule in rules]
        is_joint = self.joint is not None

        def pullback(grad: Any, wanted: Sequence[bool], *saved: Any) -> Any:
            pick, grads = (*saved, wanted).__getitem__, []
            for (rule, places), want in zip(calls, wanted):
                grads.append(rule(grad, *map(pick, places)) if want or is_joint else None)  # type: ignore[misc]
            return grads[0] if is_joint else grads

        return list(map(self._keeper, kept)), pullback

    def _keeper(self, need: str) -> _Keeper:
        stem = need.removesuffix("_shape")
        if need == "out":
            return _keep_result
        if need in self.attrs:
            at = self.attrs.index(need)
            return lambda out, inputs, attrs, edges: attrs[at]
        if f"*{stem}" in self.inputs:
            at = len(self.inputs) - 1
            if need == stem:
                return lambda out, inputs, attrs, edges: save_all(inputs[at:])
            return lambda out, inputs, attrs, edges: tuple([x._array.shape for x in inputs[at:]])
        at = self.inputs.index(stem)
        if need == stem:
            return partial(_keep_input, at)
        return lambda out, inputs, attrs, edges: None if inputs[at] is None else inputs[at]._array.shape


def _keep_input(at: int, out: Any, inputs: Sequence[Any], attrs: Sequence[Any], edges: Sequence[Edge]) -> Any:
    x = inputs[at]
    return x if x is None or type(x) is Scalar else save(x, (at < len(edges) and edges[at]) or edge(x))


def _keep_result(out: Any, inputs: Sequence[Any], attrs: Sequence[Any], edges: Sequence[Edge]) -> Any:
    if type(out) is tuple:
        return SavedGroup([SavedResult(part, position) for position, part in enumerate(out)])
    return SavedResult(out)


def _gather(pullback: Callable[..., Any], count: int, grads: dict[int, Tensor], *rest: Any) -> Any:
    return pullback(tuple(map(grads.get, range(count))), *rest)
