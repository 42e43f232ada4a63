"""Adding nodes to the default main program."""

from __future__ import annotations

import itertools
import math
import sys
from collections.abc import Callable, Mapping
from functools import partial
from traceback import walk_stack
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

from paddle_adapter.core import Tensor, certainly, invalid, is_known, wrong_type
from paddle_adapter.core.dispatch import eagerly
from paddle_adapter.core.generator import generator, keeping_random_state
from paddle_adapter.core.naming import generate
from paddle_adapter.core.nests import leaves, mapped, refilled
from paddle_adapter.core.tape import grad_enabled
from paddle_adapter.graph.inference import infer
from paddle_adapter.graph.nodes import Holds, Node, Slot, holds
from paddle_adapter.graph.programs import views
from paddle_adapter.graph.programs.alternatives import either
from paddle_adapter.graph.programs.checked_dtypes import check_first_input, check_shape
from paddle_adapter.graph.programs.program import default_main_program, default_startup_program
from paddle_adapter.graph.programs.scope import Memory, are_namesakes
from paddle_adapter.graph.programs.value import AnyTensor, Value
from paddle_adapter.graph.trial import Call, Written, outline

_LONGEST_CONSTANT = 16
_memories: WeakValueDictionary[int, Memory] = WeakValueDictionary()


def source_of(leaf: Any) -> Any:
    """An argument as a node keeps it."""
    if isinstance(leaf, Value):
        return leaf._slot
    if isinstance(leaf, Tensor):
        state = default_main_program().state
        if id(leaf) not in state and hasattr(leaf, "_initializer"):
            return next((other for other in state.values() if are_namesakes(leaf, other)), leaf)
    return leaf.copy() if isinstance(leaf, np.ndarray) else leaf


def on_restart(name: str, reset: Callable[[], object]) -> None:
    """Have the startup program call `reset` on every run but its first, when the state is still as it was made."""
    runs = itertools.count()
    startup = default_startup_program()
    startup.global_block().ops.append(
        Node(name, lambda: reset() if next(runs) or startup.is_stale else None, (), has_effect=True)
    )
    startup.plans.clear()


def keep_memory(owner: Any, reset: Callable[[], object], tensors: Callable[[], Mapping[str, Any]] = dict) -> Memory:
    """Give each scope its own of what `reset` replaces on `owner`, and have the startup program reset it."""
    memory = _memories.setdefault(id(owner), Memory(owner, reset, tensors))
    default_main_program().memories[id(memory)] = default_startup_program().memories[id(memory)] = memory
    default_main_program().plans.clear()
    on_restart("reset", reset)
    return memory


def keep_state(tensor: Tensor) -> None:
    """List a real tensor among those that the main program keeps from run to run."""
    default_main_program().state[id(tensor)] = tensor
    default_main_program().plans.clear()
    if initializer := vars(tensor).get("_initializer"):  # it was made in static mode, and no program starts it yet
        startup, vars(tensor)["_initializer"] = default_startup_program(), None
        startup.state[id(tensor)], startup.initialises = tensor, True
        on_restart("initialize", lambda: initializer(tensor, None))


def _users_line() -> str:
    for frame, line in walk_stack(sys._getframe()):
        if not frame.f_globals.get("__name__", "paddle_adapter").startswith(("paddle_adapter", "paddle_backends")):
            return f"{frame.f_code.co_filename}:{line}"
    return ""


def append(node: Node, results: Any = None, written: dict[Value, Tensor] | None = None) -> Any:
    """Add `node`, whose arguments hold Values, and give `results` with a new Value for each tensor.

    `written` says what becomes of each Value that the node writes to.
    """
    block = default_main_program().current_block()
    node.args, node.kwargs = mapped(source_of, (node.args, node.kwargs))
    node.grad_enabled, node.line = grad_enabled(), _users_line()
    for inner in [inner for graph in node.graphs for inner in graph.nodes]:
        node.has_effect |= inner.has_effect
        node.differentiates |= inner.differentiates

    def new_value(like: Any) -> Any:
        return block.new_value(like, generate(f"{node.type}.tmp")) if isinstance(like, Tensor) else like

    values = mapped(new_value, results)
    node.results = mapped(source_of, values)
    for value, after in (written or {}).items():
        slot = node.writes[value._slot] = Slot(generate(f"{node.type}.tmp"), after)
        block.rebind(value, slot)
    could_flow = not node.grad_enabled or not all([source.stop_gradient for source in node.inputs])
    for slot in node.outputs:
        slot.node, slot.stops_gradient = node, slot.stop_gradient and could_flow
    for source in node.inputs:
        if isinstance(source, Tensor) and source.persistable and id(source) not in block.program.state:
            keep_state(source)
    block.ops.append(node)
    block.program.plans.clear()
    return values


def record(op: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """What an op does in static mode."""
    call = Call(op, args, kwargs)
    if any([holds(x) is not Holds.TENSOR for x in call.inputs]):
        return _record_on_arrays(op, args, kwargs)
    if args and isinstance(args[0], Value):
        check_first_input(op.__name__, args[0].dtype)
    check_shape(op, args, kwargs)
    try:
        result, written = infer(call, _constant_of)
    except RuntimeError as error:
        if str(error).startswith("(NotFound)"):  # Paddle checks dtypes while it builds
            raise TypeError(str(error).replace("NotFound", "InvalidType", 1)) from None
        raise
    if written or leaves(result, Tensor):
        views.check_current(call.inputs, op.__name__)
        targets = {call.inputs[at]: after for at, after in written.items()}
        values = {target: after for target, after in targets.items() if isinstance(target, Value)}
        node = Node(op.__name__.strip("_"), op, args, kwargs, has_effect=len(values) < len(targets))
        # A function or a class among the arguments is the user's, and may do anything on each run.
        node.traceable = not any([callable(x) and not isinstance(x, int | AnyTensor) for x in leaves((args, kwargs))])
        for target in values:
            views.catch_up(target, record)
        result = append(node, result, values)
        views.note(op, args, result)
        for target in values:
            views.write_back(op, target, record)

    def public(leaf: Any) -> Any:
        return call.inputs[leaf.position] if isinstance(leaf, Written) else leaf if is_known(leaf) else -1

    return mapped(public, result)


def _record_on_arrays(op: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """For an op such as `concat`, which takes a tensor array as a list. Two lengths show which sizes depend on it."""

    def result_at(length: int) -> Any:
        def as_list(leaf: Any) -> Any:
            if holds(leaf) is Holds.EMPTY_ARRAY:
                raise invalid(f"{op.__name__} got a tensor array that nothing was written to")
            return [outline(leaf)] * length if holds(leaf) is Holds.ARRAY else leaf

        return infer(Call(op, *mapped(as_list, (args, kwargs))), _constant_of).result

    short, long = result_at(1), result_at(2)
    if len(leaves(short)) != len(leaves(long)) or not leaves(short, Tensor):
        raise wrong_type(f"{op.__name__} does not take a tensor array; read its items with array_read")
    likes = map(partial(either, op.__name__), leaves(short, Tensor), leaves(long, Tensor))
    return append(Node(op.__name__.strip("_"), op, args, kwargs), refilled(short, likes, Tensor))


def _constant_of(x: Tensor) -> Tensor | None:
    """The values of a shape, axis or count that is computed from numbers alone."""
    if not isinstance(x, Value) or (x.dtype.kind != "i" and not certainly(math.prod(x._shape) == 1)):
        return None
    if default_main_program().current_block().repeats:  # a later write in the loop could change it
        return None
    with keeping_random_state(), eagerly():
        return _evaluated(x._slot, {})


def _evaluated(slot: Any, known: dict[int, Tensor | None]) -> Tensor | None:
    if id(slot) in known:
        return known[id(slot)]
    known[id(slot)] = None
    node = slot.node if isinstance(slot, Slot) else None
    if node is None or len(known) > 64 or not certainly(math.prod(slot.shape) <= _LONGEST_CONSTANT):
        return None
    is_op = hasattr(node.function, "mutates") and not (node.writes or node.has_effect)
    if not is_op or any([_evaluated(source, known) is None for source in node.inputs]):
        return None
    args, kwargs = mapped(lambda leaf: known[id(leaf)] if isinstance(leaf, Slot) else leaf, (node.args, node.kwargs))
    state = repr(generator().bit_generator.state)
    results = leaves(node.function(*args, **kwargs), Tensor)
    if repr(generator().bit_generator.state) == state:
        known.update(zip(map(id, node.outputs), results))
    return known[id(slot)]
