"""Finding the shapes and dtypes of results without computing them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from paddle_adapter.core import Tensor, invalid, to_host
from paddle_adapter.core.dispatch import eagerly, intercepting
from paddle_adapter.core.nests import leaves, mapped, refilled
from paddle_adapter.core.selection import use_backend
from paddle_adapter.core.tape import grad_mode
from paddle_adapter.core.views import become
from paddle_adapter.graph.paths import Path, agreed, explore
from paddle_adapter.graph.trial import META, Call, Outcome, Written, outline
from paddle_backends.unknown import NeedsValue


def _form(outcome: Outcome) -> list[Any]:
    """All but the shapes."""
    return [
        leaf.dtype if isinstance(leaf, Tensor) else repr(leaf)
        for leaf in leaves(outcome.result)
        if not isinstance(leaf, Written)
    ]


def merged(paths: Sequence[Path]) -> Outcome:
    """What the outcomes of these paths have in common."""
    if any([_form(path.result) != _form(paths[0].result) for path in paths[1:]]):
        raise NeedsValue
    # Writing to no elements may be skipped.
    fullest = max([path.result for path in paths], key=lambda outcome: len(outcome.written))
    paths = [path for path in paths if path.result.written.keys() == fullest.written.keys()]
    tensors = []
    for versions in zip(*[leaves(path.result, Tensor) for path in paths]):
        ranks = {x.ndim for x in versions}
        rank = versions[0].ndim  # it cannot be -1, so where a size decides it, the usual path counts
        kept, shapes = zip(*[(path, x._shape) for path, x in zip(paths, versions) if x.ndim == rank])
        shape = [agreed(kept, sizes) for sizes in zip(*shapes)] if len(ranks) <= 2 else [-1] * rank
        tensors.append(outline(versions[0], shape))
    return refilled(fullest, tensors, Tensor)


def paths_of(call: Call, constant_of: Callable[[Tensor], Tensor | None] = lambda x: None) -> list[Path]:
    constants = list(map(constant_of, call.inputs))

    def stand_in(x: Tensor, constant: Tensor | None) -> Tensor:
        like = outline(x)
        if constant is not None:
            like._array.values = to_host(constant).astype(object)
        return like

    return explore(lambda: call.attempt(list(map(stand_in, call.inputs, constants))))


def infer(call: Call, constant_of: Callable[[Tensor], Tensor | None] = lambda x: None) -> Outcome:
    """The outcome of one op. `constant_of` gives the values of an input if they are the same in every run."""
    try:
        return merged(paths_of(call, constant_of))
    except NeedsValue as error:
        shown = ", ".join([f"{x.dtype.label}{list(x._shape)}" for x in call.inputs])
        raise invalid(
            f"What {call.function.__name__} of {shown} returns depends on a size or value that is not known until "
            "the program runs. Give it as a number."
        ) from error


def on_shapes(op: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """An interceptor that gives each op's results without data, and changes no real tensor."""
    call = Call(op, args, kwargs)
    result, written = infer(call)
    for at, after in written.items():
        if not call.inputs[at]._backend.holds_data:
            become(call.inputs[at], after)
    return mapped(lambda leaf: call.inputs[leaf.position] if isinstance(leaf, Written) else leaf, result)


def run_on_shapes(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """Call any Paddle code so that its ops compute only shapes and dtypes, even from real parameters."""
    token = grad_mode.set(False)
    try:
        with eagerly(), use_backend(META), intercepting(on_shapes):
            return function(*args, **kwargs)
    finally:
        grad_mode.reset(token)
