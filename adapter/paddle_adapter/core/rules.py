"""Gradient rules. A rule's parameter names say what the tape must keep for it, and nothing else is kept.

The first parameter is the result's gradient: a tuple, with None for the unused, if there are several results.
The others are `out`, an input's name, that name with `_shape`, an attribute's name, or `wanted`. The tape sums
what a rule returns down to its input's shape and casts it to its dtype.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from paddle_adapter.core.tape import (
    Edge,
    Node,
    SavedGroup,
    SavedResult,
    Scalar,
    attach_all,
    edge,
    save,
    save_all,
    saving_hooks,
    snapshot,
)
from paddle_adapter.core.tensor import Tensor

if TYPE_CHECKING:
    from paddle_adapter.core.primitive import Primitive

Rule: TypeAlias = Callable[..., Any]
_INPUT, _SHAPE, _ATTRIBUTE, _RESULT, _INPUTS, _SHAPES = range(6)


def _needs(rule: Rule) -> tuple[str, ...]:
    code = rule.__code__
    return code.co_varnames[1 : code.co_argcount - len(rule.__defaults__ or ())]


class _Plan(NamedTuple):
    kept: list[tuple[int, int]]
    """What the rules that will run need: the kind of each item, and its position among the inputs or attributes."""
    pullback: Callable[..., Any]


class Rules:
    """A rule for each input (None if it has no gradient), or one `joint` rule for all.

    An input named `*xs` stands for all the remaining ones, as a tuple.
    """

    __slots__ = ("each", "joint", "plans", "primitive")

    def __init__(self, primitive: Primitive, each: Sequence[Rule | None], joint: Rule | None) -> None:
        self.primitive, self.each, self.joint = primitive, each, joint
        self.plans: dict[int, _Plan] = {}
        """By the inputs whose gradients are wanted, as bits."""

    def record(self, out: Any, inputs: Sequence[Any], attrs: Sequence[Any]) -> None:
        """Give a result, or a tuple of them, its history."""
        edges: list[Edge] = []
        wanted = 0
        if self.joint:
            edges, wanted = list(map(edge, inputs)), 1
        else:
            for x in inputs:
                rule = self.each[len(edges)] if len(edges) < len(self.each) else None
                if rule is None or x is None or x.stop_gradient:
                    edges.append(None)
                    wanted += wanted
                else:
                    edges.append(edge(x) if x._node is None or x._origin else x._node)
                    wanted += wanted + 1
        if not wanted:
            return
        kept, pullback = self.plans.get(wanted) or self.plans.setdefault(wanted, self._plan(edges))
        saved = []
        for kind, at in kept:
            if kind == _INPUT:
                x = inputs[at]
                if x is not None and type(x) is not Scalar:
                    x = (save if saving_hooks.get() else snapshot)(x, None if x.stop_gradient else edges[at] or edge(x))
                saved.append(x)
            elif kind == _ATTRIBUTE:
                saved.append(attrs[at])
            elif kind == _SHAPE:
                saved.append(None if inputs[at] is None else inputs[at]._array.shape)
            elif kind == _RESULT:
                saved.append(_save_results(out) if type(out) is tuple else SavedResult(out))
            else:
                saved.append(save_all(inputs[at:]) if kind == _INPUTS else tuple([x._shape for x in inputs[at:]]))
        if type(out) is tuple:
            attach_all(out, Node(self.primitive.name, edges, partial(_gather, pullback, len(out)), saved))
        else:
            out._node = Node(self.primitive.name, edges, pullback, saved, out._array.shape, out.dtype)
            out.stop_gradient = False

    def _plan(self, edges: Sequence[Edge]) -> _Plan:
        rules: list[Any] = [self.joint] if self.joint else [source and rule for source, rule in zip(edges, self.each)]
        needs = [need for rule in rules if rule for need in _needs(rule) if need != "wanted"]
        # Inputs first and in order, which is how Paddle shows them to `saved_tensors_hooks`.
        kept = list(dict.fromkeys([*filter(needs.__contains__, self.primitive.inputs), *needs]))
        given = ["", "wanted", *kept]  # a pullback's parameters
        calls = [(rule, rule and _picker([0, *map(given.index, _needs(rule))])) for rule in rules]

        def joint(*given: Any) -> Any:
            ((rule, pick),) = calls
            return rule(*pick(given))

        def each(*given: Any) -> Any:
            grads: list[Any] = []
            for rule, pick in calls:
                grads.append(rule(*pick(given)) if given[1][len(grads)] else None)
            return grads

        return _Plan(list(map(self._place, kept)), joint if self.joint else each)

    def _place(self, need: str) -> tuple[int, int]:
        inputs, attrs, stem = self.primitive.inputs, self.primitive.attributes, need.removesuffix("_shape")
        if need == "out":
            return _RESULT, 0
        if need in attrs:
            return _ATTRIBUTE, attrs.index(need)
        if f"*{stem}" in inputs:
            return _INPUTS if need == stem else _SHAPES, len(inputs) - 1
        return _INPUT if need == stem else _SHAPE, inputs.index(stem)


def _picker(places: Sequence[int]) -> Callable[[Any], Any]:
    return itemgetter(*places) if len(places) > 1 else itemgetter(slice(1))


def _save_results(outs: tuple[Tensor, ...]) -> SavedGroup:
    return SavedGroup([SavedResult(part, position) for position, part in enumerate(outs)])


def _gather(pullback: Callable[..., Any], count: int, grads: dict[int, Tensor], *rest: Any) -> Any:
    return pullback(tuple(map(grads.get, range(count))), *rest)
