"""Gradient rules. A rule's parameter names say what the tape must keep for it, and nothing else is kept.

The first parameter is the result's gradient: a tuple, with None for the unused, if there are several results.
The others are `out`, an input's name, that name with `_shape`, an attribute's name, or `wanted`. The tape sums
what a rule returns down to its input's shape and casts it to its dtype.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

from paddle_adapter.core.graph import Node, SavedResult, attach_all, save_all, saving_hooks
from paddle_adapter.core.tensor import Tensor
from paddle_backends.specialise import Parameters, Template, specialised

Rule: TypeAlias = Callable[..., Any]
Recorder: TypeAlias = Callable[[Any, Sequence[Tensor | None], dict[str, Any]], None]
"""Gives a result, or a tuple of them, its history, from the inputs and attributes."""


def _needs(rule: Rule) -> tuple[str, ...]:
    code = rule.__code__
    return code.co_varnames[1 : code.co_argcount - len(rule.__defaults__ or ())]


def recorder(name: str, inputs: Sequence[str], each: Sequence[Rule | None], joint: Rule | None = None) -> Recorder:
    """For a primitive with a rule for each input (None if it has no gradient), or one `joint` rule for all.

    An input named `*xs` stands for all the remaining ones, as a tuple.
    """
    return specialised(f"record {name}", partial(_template, name, inputs, each, joint))


def _template(name: str, inputs: Sequence[str], each: Sequence[Rule | None], joint: Rule | None) -> Template:
    rules = {f"_rule{at}": rule for at, rule in enumerate([joint] if joint else each[: len(inputs)]) if rule}
    calls = {key: f"{key}(_grad, {', '.join(_needs(rule))})" for key, rule in rules.items()}
    edge = "None if {0} is None or {0}.stop_gradient else {0}._node or {0}".format
    if joint:
        lines = [f"_edges = [{edge('_each')} for _each in _inputs]"]
        gradients = calls["_rule0"]
    else:
        keys = [f"_rule{at}" for at in range(min(len(each), len(inputs)))]
        edges = [edge(f"_inputs[{at}]") if key in rules else "None" for at, key in enumerate(keys)]
        lines = [f"_edges = {', '.join(edges)},"]
        lines += [f"if {' and '.join(f'_edges[{at}] is None' for at in range(len(keys)))}: return"]
        gradients = "".join(f"{calls.get(key)} if wanted[{at}] else None, " for at, key in enumerate(keys))

    saved = {}
    needs = dict.fromkeys(need for rule in rules.values() for need in _needs(rule) if need != "wanted")
    # Inputs first and in order, which is how Paddle shows them to `saved_tensors_hooks`.
    for need in dict.fromkeys([*filter(needs.__contains__, inputs), *needs]):
        stem = need.removesuffix("_shape")
        if need == "out":
            saved[need] = "(_save_results(_out) if type(_out) is tuple else _SavedResult(_out))"
        elif need in inputs or f"*{need}" in inputs:
            saved[need] = need
        elif stem in inputs:
            lines.append(f"{need} = None if {stem} is None else {stem}._array.shape")
        elif f"*{stem}" in inputs:
            lines.append(f"{need} = tuple([_each._array.shape for _each in {stem}])")
        else:
            lines.append(f"{need} = _attrs[{need!r}]")
        if need in saved and not joint:  # kept only for a rule that will run
            users = [f"_edges[{key[5:]}] is not None" for key, rule in rules.items() if need in _needs(rule)]
            saved[need] += f" if {' or '.join(users)} else None"
    body = "\n    ".join(lines)
    source = f"""\
def call(_out, _inputs, _attrs):
    {", ".join(inputs)}, = _inputs
    {body}
    _saved = ({"".join(f"{value}, " for value in saved.values())})
    if _saved and _saving_hooks():
        _saved = _save_all(_saved)
    _pullback = lambda _grad, wanted, {", ".join(saved)}: ({gradients})
    if type(_out) is tuple:
        return _attach_all(_out, _Node(_op, _edges, _partial(_gather, _pullback, len(_out)), _saved))
    _out._node = _Node(_op, _edges, _pullback, _saved, _out._array.shape, _out.dtype)
    _out.stop_gradient = False
"""
    return Template(source, Parameters(lambda: None), {**_SCOPE, **rules, "_op": name})


def _save_results(outs: tuple[Tensor, ...]) -> list[SavedResult]:
    return [SavedResult(part, position) for position, part in enumerate(outs)]


def _gather(pullback: Callable[..., Any], count: int, grads: dict[int, Tensor], *rest: Any) -> Any:
    return pullback(tuple(map(grads.get, range(count))), *rest)


_SCOPE = {
    "_Node": Node,
    "_SavedResult": SavedResult,
    "_attach_all": attach_all,
    "_gather": _gather,
    "_partial": partial,
    "_save_all": save_all,
    "_save_results": _save_results,
    "_saving_hooks": saving_hooks.get,
}
