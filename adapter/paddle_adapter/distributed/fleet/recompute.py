"""Trading time for memory: a function's saved tensors are dropped, and made again when its gradient is due.

The function runs on the tape, and then one node takes the place of all that it recorded. So that node knows every
tensor that the function used, passed or not, and serves `backward` and `paddle.grad` alike.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any

from paddle_adapter.amp.auto_cast import amp_state, auto_cast
from paddle_adapter.autograd import enable_grad
from paddle_adapter.core import Tensor, invalid, wrap
from paddle_adapter.core.backward import run_backward
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.core.generator import default_generator
from paddle_adapter.core.tape import Leaf, Node, SavedGroup, attach_all, edge, grad_enabled, pass_on, snapshot, tick
from paddle_adapter.core.views import become
from paddle_adapter.distributed.fleet.rng_tracker import RNG_STATE_TRACKER
from paddle_adapter.nn import Layer

_STATE = ("_array", "_node", "_origin", "_storage", "dtype", "stop_gradient")


def _tensors(value: Any) -> list[Tensor]:
    if isinstance(value, dict | list | tuple):
        return [x for item in (value.values() if isinstance(value, dict) else value) for x in _tensors(item)]
    return [value] if isinstance(value, Tensor) else []


def _snapshot(value: Any) -> Any:
    """The same items in containers of our own, since a call may add to a cache that it is given."""
    if type(value) is dict:
        return {key: _snapshot(item) for key, item in value.items()}
    return type(value)(map(_snapshot, value)) if type(value) in (list, tuple) else value


def _is_newer(source: Any, time: int) -> bool:
    return type(source) is Node and source.time > time


def _results(value: Any, started: int) -> list[Tensor]:
    return list({id(x): x for x in _tensors(value) if _is_newer(edge(x), started)}.values())


def _nodes(results: Sequence[Tensor], started: int) -> list[Node]:
    """What was recorded for the results since `started`."""
    stack: list[Any] = [x._node for x in results]
    found: dict[Node, None] = {}
    while stack:
        if _is_newer(node := stack.pop(), started) and node not in found:
            found[node] = None
            stack += node.edges
    return list(found)


def _random_state() -> tuple[Any, Any]:
    return default_generator.get_state(), RNG_STATE_TRACKER.get_states_tracker()


@contextmanager
def _drawing_from(state: tuple[Any, Any]) -> Iterator[None]:
    def restore(default: Any, named: Any) -> None:
        default_generator.set_state(default)
        RNG_STATE_TRACKER.set_states_tracker(named)

    outer = _random_state()
    restore(*state)
    try:
        yield
    finally:
        restore(*outer)


@contextmanager
def _as_they_were(tensors: Sequence[Tensor], saved: Sequence[Tensor]) -> Iterator[None]:
    """Give each tensor, for a while, the values and history that it had in the forward pass."""
    changed = [(x, old) for x, old in zip(tensors, saved) if x._array is not old._array or edge(x) is not old._node]
    present = [[getattr(x, name) for name in _STATE] for x, _ in changed]
    try:
        for x, old in changed:
            for name in _STATE:
                setattr(x, name, getattr(old, name))
        yield
    finally:
        for (x, _), values in zip(changed, present):
            for name, value in zip(_STATE, values):
                setattr(x, name, value)


class _Replay:
    """The pullback of one call."""

    sources: list[Any]
    shapes: list[tuple[int, ...]]
    read: list[Tensor]
    """The arguments and weights. The node saves them, in this order."""

    def __init__(self, function: Callable[..., Any], arguments: tuple[Any, Any], preserve_rng_state: bool) -> None:
        self.function, self.arguments = function, _snapshot(arguments)
        self.random_state = _random_state() if preserve_rng_state else None
        self.amp = amp_state() or {"enable": False}

    def _run(self) -> Any:
        args, kwargs = _snapshot(self.arguments)
        drawing = nullcontext() if self.random_state is None else _drawing_from(self.random_state)
        with enable_grad(), auto_cast(**self.amp), drawing:
            return self.function(*args, **kwargs)

    def __call__(self, grads: Mapping[int, Tensor], wanted: Sequence[bool], saved: Any) -> list[Tensor | None]:
        with _as_they_were(self.read, saved):
            return self._gradients(grads)

    def _gradients(self, grads: Mapping[int, Tensor]) -> list[Tensor | None]:
        # Gradients stop at gates, so that the hooks and the history behind those run once, in the outer pass.
        gates = {id(source): _gate(source) for source in self.sources}
        started = tick()
        results = _results(self._run(), started)
        if (shapes := [x._shape for x in results]) != self.shapes:
            raise RuntimeError(f"recompute got results of the shapes {self.shapes}, and then of the shapes {shapes}")
        for node in _nodes(results, started):
            node.edges = [gates.get(id(source), source) for source in node.edges]
        targets = [wrap(results[0]._backend, results[0]._array) for _ in gates]
        for target, gate in zip(targets, gates.values()):
            target._node = gate
        outputs, higher = [results[position] for position in grads], grad_enabled()
        found = run_backward(outputs, list(grads.values()), targets, retain_graph=higher, create_graph=higher)
        for source, gate in zip(self.sources, gates.values()):
            gate.edges = (source,)  # for a gradient of these gradients
        return found


def _gate(source: Node) -> Node:
    return Node("recompute", (), pass_on, (), source.shape, source.dtype)


def recompute(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """`function(*args, **kwargs)`, run again in the backward pass with the same random numbers and AMP settings.

    It trades time for the memory of the intermediate results, in one process too. Side effects of `function` happen
    twice. `preserve_rng_state=False` draws afresh. `use_reentrant` and `offload_indices` leave the result alone.

    >>> x = paddle.to_tensor([3.0], stop_gradient=False)
    >>> paddle.distributed.fleet.utils.recompute(paddle.square, x).backward()
    >>> x.grad.tolist()
    [6.0]
    """
    preserve_rng_state = kwargs.pop("preserve_rng_state", True)
    kwargs.pop("use_reentrant", None)
    kwargs.pop("offload_indices", None)
    if not grad_enabled() or is_recording():
        return function(*args, **kwargs)
    replay, inputs, started = _Replay(function, (args, kwargs), preserve_rng_state), _tensors((args, kwargs)), tick()
    value = function(*args, **kwargs)
    if any([x._storage is not None and x._storage.written > started for x in inputs]):
        return value  # it overwrote an input, so it cannot run again, and keeps what it saved
    results = _results(value, started)
    sources = [source for node in _nodes(results, started) for source in node.edges if source is not None]
    replay.sources = list({id(source): source for source in sources if not _is_newer(source, started)}.values())
    replay.shapes = [x._shape for x in results]
    for x in results:
        if x._origin is not None:  # a view would keep its source's history alive
            become(x, wrap(x._backend, x._backend.copy(x._array)))
    layer = getattr(function, "__self__", function)
    weights = layer.parameters() if isinstance(layer, Layer) else []
    leaves = [leaf for source in replay.sources if type(source) is Leaf and (leaf := source.owner()) is not None]
    replay.read = list({id(x): x for x in (*inputs, *weights, *leaves)}.values())
    attach_all(
        results, Node("recompute", replay.sources, replay, [SavedGroup([snapshot(x, edge(x)) for x in replay.read])])
    )
    return value


def recompute_sequential(ctx: Mapping[str, Any], functions: Any, *args: Any, **kwargs: Any) -> Any:
    """Chain the functions in `ctx["segments"]` equal runs, recomputing all but the last."""
    steps = list(functions)
    segments = ctx.get("segments", 1)
    if not 1 <= segments <= len(steps):
        raise invalid(f"recompute_sequential cannot cut {len(steps)} functions into {segments} segments")
    length = len(steps) // segments
    for start in range(0, length * (segments - 1), length):
        run = partial(chain, steps[start : start + length])
        args = (recompute(run, *args, preserve_rng_state=ctx.get("preserve_rng_state", True), **kwargs),)
    return chain(steps[length * (segments - 1) :], *args)


def chain(steps: Sequence[Callable[..., Any]], value: Any) -> Any:
    for step in steps:
        value = step(value)
    return value
