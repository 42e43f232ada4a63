"""Running programs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from paddle_adapter.core import (
    Backend,
    PlaceLike,
    Tensor,
    backend_at,
    constant,
    invalid,
    to_host,
    wrap,
    wrong_type,
)
from paddle_adapter.core.dispatch import handlers
from paddle_adapter.core.dtypes import DataType, bfloat16
from paddle_adapter.core.nests import leaves
from paddle_adapter.core.places import place_of
from paddle_adapter.core.selection import current_backend, use_backend
from paddle_adapter.core.tape import grad_mode
from paddle_adapter.graph.isolation import apart_from_state
from paddle_adapter.graph.nodes import Graph, Node, Slot, leading_to
from paddle_adapter.graph.programs.program import Program, default_main_program
from paddle_adapter.graph.programs.scope import Scope, global_scope
from paddle_adapter.graph.programs.value import AnyTensor, Value
from paddle_adapter.graph.running import Runner, add_notes
from paddle_adapter.graph.taping import with_tape
from paddle_adapter.tensor.creation.from_data import moved

_HOST_DTYPES = {np.dtype(dtype.label): dtype for dtype in DataType if dtype.kind != "s" and dtype is not bfloat16}
_PLAIN_FETCHES = frozenset([Value, str])


class BuildStrategy:
    """Switches that tune Paddle's engine. They can be set, and have no effect."""


class CompiledProgram:
    """Runs as its Program does: an Executor prepares every program when it first runs it."""

    def __init__(self, program_or_graph: Program, build_strategy: BuildStrategy | None = None) -> None:
        if not isinstance(program_or_graph, Program):
            raise wrong_type(f"CompiledProgram takes a Program, not {type(program_or_graph).__name__}")
        self._program = program_or_graph


class _Plan:
    """What one choice of fetches needs of a program."""

    def __init__(self, program: Program, fetches: Sequence[Any], use_prune: bool) -> None:
        self.fetches = fetches  # so that the ids in the plan's key stay theirs
        results = [_fetched(program, item) for item in fetches if not isinstance(item, Node)]
        asked = {item for item in fetches if isinstance(item, Node)}
        every_effect = not (use_prune and fetches)
        nodes = leading_to(
            program.global_block().ops, results, lambda node: node in asked or (node.has_effect and every_effect)
        )
        captured = Graph(nodes, [], results).captured
        self.feeds = [source for source in captured if isinstance(source, Slot)]
        for slot in self.feeds:
            if not slot.is_feed:
                raise invalid(
                    f"This program does not compute {slot.declaration()}. It belongs to another program, to a "
                    "branch or loop, or to the training that clone(for_test=True) dropped."
                )
        for source in captured:
            if isinstance(source, Tensor) and not source._backend.holds_data:
                raise invalid(f"{source.name} has no values. If it was made under LazyGuard, call its initialize().")
        self.real = [x for x in captured if isinstance(x, Tensor) and id(x) not in program.constants]
        self.outlasting = {id(source) for source in captured if isinstance(source, Tensor)}
        self.state = program.state | program.memories
        graph = apart_from_state(Graph(nodes, [*self.feeds, *self.real], results))
        self.run = Runner(with_tape(graph, False), False)


def _fetched(program: Program, item: Any) -> Slot | Tensor:
    if isinstance(item, str):
        item = program.global_block().var(item)
    if not isinstance(item, AnyTensor):
        raise wrong_type(f"fetch_list takes tensors and their names, not {type(item).__name__}")
    return item._slot if isinstance(item, Value) else item


def _fed(slot: Slot, feed: Mapping[str, Any], b: Backend) -> Tensor:
    try:
        data = feed[slot.name]
    except KeyError:
        raise KeyError(f"The program needs {slot.declaration()}, but the feed has only {list(feed)}") from None
    if type(data) is np.ndarray and _HOST_DTYPES.get(data.dtype) is slot.dtype and data.flags.carray:
        x = wrap(b, b.from_host(data))  # nodes write only to copies, so the memory can be shared
    elif isinstance(data, Tensor):
        x = moved(wrap(data._backend, data._array), b)
    else:
        x = constant(b, data, None if hasattr(data, "__array__") else slot.dtype)
    shape = x._array.shape
    fits = x.dtype is slot.dtype and len(shape) == len(slot.shape)
    for declared, size in zip(slot.shape, shape):
        fits = fits and (type(declared) is not int or declared == size)
    if not fits:
        raise invalid(f"The program needs {slot.declaration()}, but was fed {x.dtype.label}{list(shape)}")
    return x


def _returned(results: list[Any], real: set[int], others: set[int], return_numpy: bool) -> list[Any]:
    """The results in memory of their own. `real` has the ids of the program's tensors, and `others` of fed arrays."""
    returned: list[Any] = []
    for x in results:
        if isinstance(x, list):  # a tensor array
            returned.append(_returned(x, real, others, return_numpy))
            continue
        array = x._array
        if x._storage is not None or id(x) in real or id(array) in others or not x._backend.is_contiguous(array):
            x = wrap(x._backend, x._backend.copy(array))
        others.add(id(array))
        if return_numpy:
            host = to_host(x)
            returned.append(host.view(np.uint16) if x.dtype is bfloat16 else host)
        else:
            returned.append(wrap(x._backend, x._array))
    return returned


class Executor:
    """Runs programs on a place of the current backend.

    `run` takes `feed`, a dict of arrays by input name, and gives a NumPy array for each of `fetch_list`. For a program
    with parameters, run its startup program once first.

    >>> paddle.enable_static()
    >>> with paddle.static.program_guard(program := paddle.static.Program()):
    ...     y = paddle.static.data("x", [2]) * 2
    >>> paddle.disable_static()
    >>> paddle.static.Executor().run(program, feed={"x": paddle.ones([2]).numpy()}, fetch_list=[y])
    [array([2., 2.], dtype=float32)]
    """

    def __init__(self, place: PlaceLike | None = None) -> None:
        self.place = place_of(backend_at(place))
        self._label = backend_at(place).place
        self._closed = False

    def close(self) -> None:
        self._closed = True

    def run(
        self,
        program: Program | CompiledProgram | None = None,
        feed: Any = None,
        fetch_list: Any = None,
        feed_var_name: str = "feed",
        fetch_var_name: str = "fetch",
        scope: Scope | None = None,
        return_numpy: bool = True,
        use_program_cache: bool = False,
        use_prune: bool = False,
    ) -> list[Any]:
        """Run the steps that the fetches need, and those that change parameters or print; give the fetches.

        With `use_prune`, the latter run only if `fetch_list` names them.
        """
        if self._closed:
            raise RuntimeError("(PreconditionNotMet) This Executor has been closed")
        if not isinstance(program, Program):
            program = _as_program(program)
        if type(feed) is not dict:
            feed = _as_feed(feed)
        is_flat = type(fetch_list) is list and _PLAIN_FETCHES.issuperset(map(type, fetch_list))
        fetches = list(fetch_list) if is_flat else [] if fetch_list is None else leaves(fetch_list)
        key = (use_prune, *[item if type(item) is str else id(item) for item in fetches])
        plan = program.plans.get(key) or program.plans.setdefault(key, _Plan(program, fetches, use_prune))
        b, scope = current_backend(), scope or global_scope()
        if scope.begin_run(plan.state, load=not program.initialises):
            program.is_stale = True
        interception, tape = handlers.set(()), grad_mode.set(False)
        try:
            if b.place == self._label:
                inputs = [_fed(slot, feed, b) for slot in plan.feeds]
                results = plan.run(*inputs, *plan.real)
            else:
                with use_backend(b := b.on(self._label)):
                    inputs = [_fed(slot, feed, b) for slot in plan.feeds]
                    results = plan.run(*inputs, *plan.real)
            return _returned(results, plan.outlasting, {id(x._array) for x in inputs}, return_numpy)
        except Exception as error:
            add_notes(error)
            raise
        finally:
            grad_mode.reset(tape)
            handlers.reset(interception)
            scope.end_run()


def _as_program(program: object) -> Program:
    if program is None:
        return default_main_program()
    if not isinstance(program, CompiledProgram):
        raise wrong_type(f"Executor.run takes a Program, not {type(program).__name__}")
    return program._program


def _as_feed(feed: Any) -> Mapping[str, Any]:
    if isinstance(feed, list | tuple) and len(feed) == 1:  # one dict for each device
        feed = feed[0]
    if feed is not None and not isinstance(feed, Mapping):
        raise wrong_type(f"The feed must be a dict from names to arrays, not {type(feed).__name__}")
    return feed or {}
