"""Finding the shapes and dtypes of results without computing them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from paddle_adapter.core import UNKNOWN, Tensor, invalid
from paddle_adapter.core.dispatch import eagerly, intercepting
from paddle_adapter.core.graph import grad_mode
from paddle_adapter.core.selection import use_backend
from paddle_adapter.core.tensor import become
from paddle_adapter.static import probing
from paddle_adapter.static.meta_tensor import MetaTensor, as_meta_tensor, as_shape_only
from paddle_adapter.static.structure import leaves, mapped
from paddle_adapter.static.trial import Call, Outcome, Written, outline
from paddle_adapter.static.value import META
from paddle_backends.unknown import NeedsValue


def infer(call: Call, constant_of: Callable[[Tensor], Tensor | None] = lambda x: None) -> Outcome:
    """The outcome of one op. `constant_of` gives the values of an input if they are the same in every run."""
    outcome, failure = None, None
    try:
        outcome = call.attempt(META, list(map(outline, call.inputs)))
        if any([UNKNOWN in x._shape for x in call.inputs]):
            outcome = probing.cross_checked(call, outcome)
        if not any([UNKNOWN in x._shape for x in leaves(outcome, Tensor)]):
            return outcome
    except Exception as error:
        failure = error
    constants = list(map(constant_of, call.inputs))
    if outcome is not None and all([value is None for value in constants]):
        return outcome
    with probing.keeping_random_state():
        outcome = probing.with_made_up_sizes(call, constants) or outcome
        outcome = outcome or probing.with_made_up_sizes(call, [None] * len(constants))
        # Any other failure is most likely the user's mistake, which should be reported without delay.
        most_elements = 1 << 24 if isinstance(failure, NeedsValue) else 1 << 16
        outcome = outcome or probing.with_made_up_values(call, constants, most_elements)
    if outcome is not None:
        return outcome
    if isinstance(failure, NeedsValue):
        shown = ", ".join([f"{x.dtype.label}{list(x._shape)}" for x in call.inputs])
        raise invalid(
            f"What {call.function.__name__} of {shown} returns depends on a size or value that is not known until "
            "the program runs. Give it as a number."
        ) from failure
    assert failure is not None
    raise failure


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


def infer_meta(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """What a function or Layer returns for these MetaTensors, as MetaTensors, without allocating or computing."""
    args, kwargs = mapped(lambda x: as_shape_only(x) if isinstance(x, MetaTensor | Tensor) else x, (args, kwargs))
    try:
        result = run_on_shapes(function, *args, **kwargs)
    except NeedsValue as error:
        raise invalid("infer_meta cannot follow Python code that reads a tensor's values or unknown sizes") from error
    return mapped(lambda x: as_meta_tensor(x) if isinstance(x, Tensor) else x, result)
