"""One function, recorded for one form of arguments."""

from __future__ import annotations

import inspect
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from paddle_adapter.core import Tensor, as_dtype, copy, invalid, replace, unsupported, write
from paddle_adapter.core.dispatch import converter, eagerly
from paddle_adapter.core.nests import leaves, mapped, refilled
from paddle_adapter.core.tape import grad_enabled, grad_mode
from paddle_adapter.graph.input_spec import InputSpec
from paddle_adapter.graph.nodes import Graph, Slot, leading_to
from paddle_adapter.graph.programs.mode import static_mode
from paddle_adapter.graph.programs.program import Program, program_guard
from paddle_adapter.graph.programs.recording import source_of
from paddle_adapter.graph.programs.value import AnyTensor, Value
from paddle_adapter.graph.programs.views import check_current
from paddle_adapter.graph.running import Runner, add_notes
from paddle_adapter.graph.taping import with_tape
from paddle_adapter.graph.trial import shape_only
from paddle_adapter.jit.api import StaticFunction, form_of
from paddle_adapter.jit.conversion import runtime
from paddle_adapter.jit.conversion.lists import Grown, as_array, is_grown
from paddle_adapter.jit.conversion.state import Place, State
from paddle_adapter.nn import Layer

_recording = threading.RLock()  # the default program belongs to the process


@contextmanager
def converting(layers: list[Layer] | None = None) -> Iterator[None]:
    """Convert the `forward` of each Layer that is called in the block, and list those Layers."""

    def convert(function: Callable[..., Any], layer: Layer | None) -> Callable[..., Any]:
        if layer is not None and layers is not None:
            layers.append(layer)
        return runtime.callee(function)

    token = converter.set(converter.get() or convert)
    try:
        yield
    finally:
        converter.reset(token)


def containers(nest: Any) -> list[Any]:
    if not isinstance(nest, list | tuple | dict):
        return []
    return [
        nest,
        *[inner for item in (nest.values() if isinstance(nest, dict) else nest) for inner in containers(item)],
    ]


def _with_arrays(value: Any) -> Any:
    """`value` with each list of a length that tensors decide as one array."""
    for container in containers(value):
        if is_grown(container):
            if type(container) is tuple:
                raise unsupported("A tuple whose length depends on a tensor cannot be returned or stored; use a list")
            container[:] = [Grown(as_array(container))]
    return value


def _with_lists(value: Any) -> Any:
    for container in containers(value):
        if is_grown(container):
            container[:] = container[0].array
    return value


class ConcreteProgram:
    """`function` for these bound `arguments`, which have an InputSpec in place of each tensor."""

    def __init__(self, function: Callable[..., Any], arguments: inspect.BoundArguments) -> None:
        self.function, self.main_program, self.startup_program = function, Program(), Program()
        self.main_program.traces_sizes = True
        self.inputs: list[Any] = []
        self._arguments = arguments  # so that the ids in their form stay theirs
        layers: list[Layer] = leaves(getattr(function, "__self__", None), Layer)
        mode = grad_mode.set(True)
        try:
            with _recording, program_guard(self.main_program, self.startup_program), static_mode(), converting(layers):
                self._record(arguments)
        finally:
            grad_mode.reset(mode)
        self._modes = [(layer, layer.training) for layer in {id(layer): layer for layer in layers}.values()]
        self._runners: dict[bool, Runner] = {}

    def _record(self, arguments: inspect.BoundArguments) -> None:
        given = {name: self._with_values(name, value) for name, value in arguments.arguments.items()}
        call, slots = inspect.BoundArguments(arguments.signature, given), list(map(source_of, self.inputs))
        self._containers, state = containers(list(given.values()))[1:], State([self.function, *given.values()])
        try:
            result = _with_arrays(runtime.callee(self.function)(*call.args, **call.kwargs))
        finally:
            changes = state.undo()
        self._stored = {place: _with_arrays(new) for place, new in changes.items() if leaves(new, Value)}
        """The Python state that gets results, which each run must therefore set."""
        for place in changes.keys() - self._stored.keys():
            place.set(changes[place])
        self._found = {place: state.old(place) for place in self._stored if not self._is_argument(place)}
        self._written = {at: x for at, x in enumerate(self.inputs) if x._slot is not slots[at]}
        self.outputs = leaves(result, AnyTensor)
        check_current(self.outputs)
        self._results = [result, list(self._stored.values()), list(self._written.values())]
        nodes, outputs = self.main_program.global_block().ops, list(map(source_of, self.outputs))
        self.graph = Graph(leading_to(nodes, outputs), slots, outputs)
        everything = list(map(source_of, leaves(self._results, AnyTensor)))
        self._whole = Graph(leading_to(nodes, everything), slots, everything)
        self._real = [x for x in self._whole.captured if isinstance(x, Tensor)]
        if strays := [x for x in self._whole.captured if isinstance(x, Slot)]:
            raise invalid(
                f"{strays[0].declaration()} was computed in a branch, a loop or another program, and is used outside it"
            )
        self.parameters = [x for x in self._real if x.persistable]
        self._constants = [x for x in self._real if not x.persistable]

    def _with_values(self, name: str, argument: Any) -> Any:
        count = len(leaves(argument, InputSpec))
        for at, spec in enumerate(leaves(argument, InputSpec)):
            like = shape_only(spec.shape, as_dtype(spec.dtype))
            like.stop_gradient = spec.stop_gradient or like.dtype.kind not in "fc"
            label = spec.name or (name if isinstance(argument, InputSpec) else f"{name}_{at}")
            self.inputs.append(self.main_program.global_block().new_value(like, label))
            self.inputs[-1]._slot.is_feed = True
        return refilled(argument, self.inputs[len(self.inputs) - count :], InputSpec) if count else argument

    def _is_argument(self, place: Place) -> bool:
        return any(place.owner is container for container in self._containers)

    def is_current(self) -> bool:
        """Whether the Layers and the state that it sets are still as they were for the recording."""
        for x in self._constants:
            if "_is_replaced" in vars(x):  # the values of a sparse tensor that has other positions now
                return False
        is_same = all([layer.training is training for layer, training in self._modes])
        return is_same and all([form_of(place.get()) == form_of(old) for place, old in self._found.items()])

    def in_order(self) -> tuple[list[Slot], list[Any]]:
        """The inputs and outputs as an export lists them: as in Paddle, those in a dict go by their sorted keys."""
        inputs = refilled(list(self._arguments.arguments.values()), self.graph.inputs, InputSpec)
        return leaves(inputs, Slot, as_paddle=True), leaves(self._results[0], AnyTensor, as_paddle=True)

    def check_exportable(self) -> None:
        read = set(map(id, self.graph.captured))
        for place, old in self._found.items():
            if not read.isdisjoint(map(id, leaves(old, Tensor))):
                raise unsupported(
                    f"Each call reads {place} and replaces it, which an exported model "
                    "cannot do. Take it as an input, and return its new value"
                )

    def run(self, arguments: Sequence[Any]) -> Any:
        """The result for these arguments, in the order of the function's parameters."""
        tensors, taped = leaves(arguments, Tensor), grad_enabled()
        if taped not in self._runners:
            graph = Graph(self._whole.nodes, [*self._whole.inputs, *self._real], self._whole.outputs)
            self._runners[taped] = Runner(with_tape(graph, taped), taped)
        now = {
            id(old): new for place, found in self._found.items() for old, new in zip(leaves(found), leaves(place.get()))
        }
        mode = grad_mode.set(taped)  # a run that fails may leave it changed
        try:
            with eagerly():
                values = self._runners[taped](*tensors, *[now.get(id(x), x) for x in self._real])
                values = [mapped(copy, value) for value in values]  # they may share memory with constants
        except Exception as error:
            add_notes(error)
            raise
        finally:
            grad_mode.reset(mode)
        result, stored, written = _with_lists(refilled(self._results, values, AnyTensor))
        owners = dict(zip(map(id, self._containers), containers(arguments)[1:]))
        for place, value in zip(self._stored, stored):
            Place(owners.get(id(place.owner), place.owner), place.key).set(value)
        for at, value in zip(self._written, written):
            if (value._shape, value.dtype) == (tensors[at]._shape, tensors[at].dtype):
                write(tensors[at], value)
            else:
                replace(tensors[at], value)
        return result


def concrete_program(function: Any, input_spec: Sequence[Any] | None = None) -> ConcreteProgram:
    """A Layer or a function, recorded for `input_spec`, or else for its own or for its latest call."""
    forward = function.forward if isinstance(function, Layer) else function
    static = forward if isinstance(forward, StaticFunction) else StaticFunction(forward, None, False)
    return ConcreteProgram(
        function.__call__ if isinstance(function, Layer) else static.dygraph_function, static.described(input_spec)
    )
