"""Branches and loops on tensors. Each function is recorded once, as a graph; in dynamic mode it just runs."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, asserted, certainly, invalid, to_host, unsupported, wrong_type
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.core.dtypes import bool_
from paddle_adapter.core.naming import generate
from paddle_adapter.core.nests import leaves, listed, mapped, refilled
from paddle_adapter.core.tape import grad_enabled
from paddle_adapter.graph.control import branch, loop
from paddle_adapter.graph.nodes import Graph, Node, distinct, leading_to
from paddle_adapter.graph.own_gradients import py_layer
from paddle_adapter.graph.programs.alternatives import after_any_turn, either
from paddle_adapter.graph.programs.mode import require_static_mode
from paddle_adapter.graph.programs.program import Block, default_main_program
from paddle_adapter.graph.programs.recording import append, source_of
from paddle_adapter.graph.programs.value import AnyTensor, Value
from paddle_adapter.graph.programs.views import check_current
from paddle_adapter.graph.trial import outline

__all__ = ["case", "cond", "static_pylayer", "switch_case", "while_loop"]


class Trace:
    """One function, recorded into a block of its own with new Values for the tensors in `arguments`."""

    def __init__(
        self,
        function: Callable[..., Any],
        arguments: Sequence[Any] = (),
        *,
        repeats: bool = False,
        as_tensors: bool = True,
    ) -> None:
        program = default_main_program()
        self.block = Block(program, program.current_block(), repeats=repeats)
        values = [self.block.new_value(x, generate("argument")) for x in leaves(arguments, AnyTensor)]
        self.parameters, self.nodes = [value._slot for value in values], self.block.ops
        self.final: dict[int, Any] = {}
        run = partial(function, *refilled(arguments, values, AnyTensor))
        self.resume((lambda: mapped(_as_tensor, run())) if as_tensors else run)

    def resume(self, function: Callable[[], Any]) -> None:
        """Record more at its end, which gives its result."""
        block = self.block
        block.program.blocks.append(block)
        for value, _ in block.rebound.values():
            value._bind(self.final[id(value)])
        try:
            self.result = function()
            check_current(leaves(self.result, AnyTensor))
            self.sources = list(map(source_of, leaves(self.result, AnyTensor)))
            self.final = {id(value): value._slot for value, _ in block.rebound.values()}
        finally:
            block.program.blocks.pop()
            for value, slot in block.rebound.values():
                value._bind(slot)
        self.written = [value for value, _ in block.rebound.values()]
        """The Values from outside that it writes to."""

    def results(self, written: Sequence[Value]) -> list[Any]:
        """Its tensors, and then what these Values from outside are when it ends."""
        return [*self.sources, *[self.final.get(id(value), value._slot) for value in written]]

    def graph(self, results: list[Any], carried: Sequence[Value] = ()) -> Graph:
        nodes = leading_to(self.nodes, results, lambda node: node.has_effect)
        return Graph(nodes, [*self.parameters, *[value._slot for value in carried]], results)


def _as_tensor(leaf: Any) -> Any:
    is_data = isinstance(leaf, bool | int | float) or (hasattr(leaf, "__array__") and not isinstance(leaf, AnyTensor))
    return ops.to_tensor(leaf) if is_data else leaf


def _skeleton(nest: Any) -> Any:
    """Equal for two nests that differ only in their tensors, or in lists for tuples."""
    if isinstance(nest, list | tuple):
        return list(map(_skeleton, nest))
    if isinstance(nest, dict):
        return [(key, _skeleton(item)) for key, item in nest.items()]
    return "tensor" if isinstance(nest, AnyTensor) else repr(nest)


def _finish(node: Node, likes: list[Tensor], nest: Any, written: Sequence[Value]) -> Any:
    """Add `node`, whose results are the tensors of `nest` and then the new values of `written`."""
    values = append(node, likes)
    for target, value in zip(written, values[len(values) - len(written) :]):
        default_main_program().current_block().rebind(target, value._slot)
    return refilled(nest, values, AnyTensor)


def _check_condition(what: str, condition: Any) -> None:
    if not isinstance(condition, AnyTensor) or condition.dtype is not bool_:
        raise wrong_type(f"{what} must be a bool tensor, not {getattr(condition, 'dtype', type(condition).__name__)}")
    if certainly(math.prod(condition._shape) != 1):
        raise wrong_type(f"{what} must have one element, but has the shape {list(condition._shape)}")


def _check_callable(name: str, *functions: Any) -> None:
    for function in functions:
        if not callable(function):
            raise wrong_type(f"{name} needs functions, but got {type(function).__name__}")


def cond(
    pred: Tensor,
    true_fn: Callable[[], Any] | None = None,
    false_fn: Callable[[], Any] | None = None,
    name: str | None = None,
    return_names: Any = None,
) -> Any:
    """`true_fn()` if `pred` holds, or else `false_fn()`. In a program, both must return alike."""
    functions = [(lambda: None) if function is None else function for function in (true_fn, false_fn)]
    _check_callable("cond", *functions)
    if not is_recording():
        return branch(pred, *functions)
    _check_condition("The pred of cond", pred)
    first, second = map(Trace, functions)
    if _skeleton(first.result) != _skeleton(second.result):
        raise invalid(f"The branches of cond return unlike things: {first.result} and {second.result}")
    return add_branches(pred, first, second)


def add_branches(pred: Tensor, first: Trace, second: Trace) -> Any:
    """The node that chooses between two functions that return alike."""
    written = distinct(first.written + second.written)
    likes = list(map(partial(either, "cond"), first.results(written), second.results(written)))
    node = Node("cond", branch, (pred, *[trace.graph(trace.results(written)) for trace in (first, second)]))
    return _finish(node, likes, first.result, written)


def case(
    pred_fn_pairs: Sequence[tuple[Tensor, Callable[[], Any]]],
    default: Callable[[], Any] | None = None,
    name: str | None = None,
) -> Any:
    """The result of the first function whose condition holds; if none does, of `default` or else of the last."""
    pairs = pred_fn_pairs
    if not (isinstance(pairs, list | tuple) and pairs and all([type(x) is tuple and len(x) == 2 for x in pairs])):
        raise wrong_type("case needs a list of one or more (condition, function) tuples")
    chosen = pairs[-1][1] if default is None else default
    _check_callable("case", chosen, *[function for _, function in pairs])
    for condition, _ in pairs:
        _check_condition("A condition of case", condition)
    for condition, function in reversed(pairs[:-1] if default is None else pairs):
        chosen = partial(cond, condition, function, chosen)
    return chosen()


def switch_case(
    branch_index: Tensor,
    branch_fns: Mapping[int, Callable[[], Any]] | Sequence[Any],
    default: Callable[[], Any] | None = None,
    name: str | None = None,
) -> Any:
    """The result of the function with this index; if none has it, of `default` or else of the highest index."""
    if not isinstance(branch_index, AnyTensor) or branch_index.dtype.kind != "i":
        raise wrong_type("The branch_index of switch_case must be an integer tensor")
    if not isinstance(branch_fns, list | tuple | dict):
        raise wrong_type(f"branch_fns must be a list, tuple or dict, not {type(branch_fns).__name__}")
    pairs: list[Any] = list(branch_fns.items() if isinstance(branch_fns, dict) else branch_fns)
    if all(map(callable, pairs)):
        pairs = list(enumerate(pairs))
    if not all([type(pair) is tuple and len(pair) == 2 and isinstance(pair[0], int) for pair in pairs]):
        raise wrong_type("branch_fns must hold functions, or (integer, function) tuples")
    functions = dict(pairs)
    if len(functions) != len(pairs):
        raise invalid(f"branch_fns has an index twice in {[index for index, _ in pairs]}")
    return case([(branch_index == index, functions[index]) for index in sorted(functions)], default)


def while_loop(
    cond: Callable[..., Tensor],
    body: Callable[..., Any],
    loop_vars: Sequence[Any],
    is_test: bool = False,
    name: str | None = None,
) -> list[Any]:
    """The loop variables after `body` has replaced them for as long as `cond` holds."""
    _check_callable("while_loop", cond, body)
    if not isinstance(loop_vars, list | tuple):
        raise wrong_type(f"loop_vars must be a list or tuple, not {type(loop_vars).__name__}")
    if not loop_vars:
        raise invalid("while_loop needs one or more loop_vars")

    def advance(*state: Any) -> list[Any]:
        following = listed(body(*state))
        if len(following) != len(state):
            raise invalid(f"The body of while_loop returned {len(following)} values for {len(state)} loop_vars")
        return following

    if not is_recording():
        return list(loop(lambda *state: [cond(*state)], advance, *loop_vars))
    # A parameter is copied, since the body may write to it.
    start = list(mapped(lambda x: ops.assign(x) if isinstance(x, Tensor) else _as_tensor(x), loop_vars))
    test, turn = Trace(cond, start, repeats=True), Trace(advance, start, repeats=True)
    _check_condition("The result of the cond of while_loop", test.result)
    if _skeleton(turn.result) != _skeleton(start):
        raise invalid(f"The body of while_loop must return the like of loop_vars, but returned {turn.result}")
    return add_loop(test, turn, start, leaves(start, AnyTensor))


def add_loop(test: Trace, turn: Trace, start: list[Any], likes: list[Tensor]) -> list[Any]:
    """The node that repeats `turn` from `start`. Both functions were recorded for arguments of these `likes`."""
    if test.written:
        raise unsupported("The cond of while_loop cannot write to tensors from outside; do that in the body")
    carried = turn.written
    initial, results = [*leaves(start, AnyTensor), *carried], turn.results(carried)
    graphs = test.graph(test.sources, carried), turn.graph(results, carried)
    likes = after_any_turn(graphs[1], list(map(partial(either, "while_loop"), [*likes, *carried], results)))
    for trace in (test, turn):
        for slot, like in zip(trace.parameters, likes):
            slot.shape = like._shape
    if grad_enabled() and not all([like.stop_gradient for like in likes]):
        for like in likes:  # over several turns, a gradient can pass from any variable to any other
            like.stop_gradient = like.dtype.kind not in "fc"
    return _finish(Node("while_loop", loop, (*graphs, *initial)), likes, start, carried)


def _assert(condition: Tensor, shown: list[Tensor], summarize: int) -> None:
    if not condition:
        values = [to_host(x).ravel()[: None if summarize < 0 else summarize] for x in shown]
        raise invalid(f"The condition of Assert is False, with the data {values}")


def _check(condition: Tensor, message: str) -> None:
    if not condition:
        raise asserted(message)


def add_check(condition: Tensor, message: str) -> None:
    """A node that raises with `message` unless the condition holds."""
    append(Node("assert", _check, (condition, message), has_effect=True))


def Assert(cond: Tensor, data: Sequence[Tensor] | None = None, summarize: int = 20, name: str | None = None) -> None:
    """Raise ValueError unless `cond` holds, showing the first `summarize` values (-1: all) of each of `data`."""
    _check_condition("The cond of Assert", cond)
    if is_recording():
        append(Node("assert", _assert, (cond, listed(data), summarize), has_effect=True))
    else:
        _assert(cond, listed(data), summarize)


def static_pylayer(
    forward_fn: Callable[..., Any],
    inputs: list[Any],
    backward_fn: Callable[..., Any] | None = None,
    name: str | None = None,
) -> Any:
    """`forward_fn(*inputs)`, whose gradient is `backward_fn` of its results' gradients; without that it has none."""
    require_static_mode("static_pylayer")
    _check_callable("static_pylayer", forward_fn, backward_fn or forward_fn)
    if not isinstance(inputs, list):
        raise wrong_type(f"The inputs of static_pylayer must be a list, not {type(inputs).__name__}")
    tensors, forward = leaves(inputs, AnyTensor), Trace(forward_fn, inputs)
    if forward.written:
        raise unsupported("The forward_fn of static_pylayer cannot write to tensors from outside")
    likes, pullback = list(map(outline, leaves(forward.result, AnyTensor))), None
    if backward_fn is not None:
        backward = Trace(backward_fn, likes)
        if len(backward.sources) != len(tensors):
            raise invalid(f"backward_fn returned {len(backward.sources)} gradients for {len(tensors)} inputs")
        pullback = backward.graph(backward.sources)
    for like in likes:
        like.stop_gradient = backward_fn is None or all([x.stop_gradient for x in tensors])
    node = Node("static_pylayer", py_layer, (forward.graph(forward.sources), pullback, *tensors))
    return _finish(node, likes, forward.result, [])
