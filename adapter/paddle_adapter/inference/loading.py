"""An exported model as a Layer that can be trained, or as a Program."""

from __future__ import annotations

import os
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from paddle_adapter.core import (
    Backend,
    Tensor,
    backend_at,
    constant,
    copy,
    current_backend,
    invalid,
    is_known,
    may_match,
    to_host,
    unsupported,
    wrap,
)
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.core.tape import grad_enabled
from paddle_adapter.graph.collector import uncollected
from paddle_adapter.graph.input_spec import InputSpec
from paddle_adapter.graph.nodes import Graph, Node, Slot
from paddle_adapter.graph.programs.program import Program, default_main_program
from paddle_adapter.graph.programs.recording import append, keep_state, source_of
from paddle_adapter.graph.programs.scope import global_scope
from paddle_adapter.graph.programs.value import AnyTensor, Value
from paddle_adapter.graph.trial import shape_only
from paddle_adapter.inference.files.finding import files_at, other_methods
from paddle_adapter.inference.files.model import ExportedModel, read_model, read_trainable_model
from paddle_adapter.inference.files.program import Declared
from paddle_adapter.inference.running import Model
from paddle_adapter.inference.translation import translate
from paddle_adapter.nn import Layer, Parameter


def _files(caller: str, path: str | os.PathLike[str], settings: dict[str, Any]) -> tuple[str, str]:
    program, parameters = settings.pop("model_filename", None), settings.pop("params_filename", None)
    if settings:
        raise invalid(f"{caller} takes model_filename and params_filename, but not {', '.join(settings)}")
    program, namesake = files_at(path if program is None else os.path.join(path, program))
    return program, os.path.join(os.path.dirname(program), parameters) if parameters else namesake


def _parameters(model: ExportedModel, b: Backend) -> dict[str, Any]:
    return {
        name: Parameter(wrap(b, b.from_host(values)), name in model.trainable, name=name)
        for name, values in model.values.items()
    }


@uncollected()
def _program(model: ExportedModel, parameters: dict[str, Any], b: Backend) -> tuple[Program, list[str], list[Value]]:
    feeds, nodes, fetches = translate(model, parameters, b)
    program = Program()
    block = program.global_block()
    program.state = {id(parameter): parameter for parameter in parameters.values()}
    copies = [
        Node("fetch", copy, (source,), {}, Slot(name, _like(source)), traceable=True)
        for name, source in fetches.items()
    ]
    block.ops = [*nodes, *copies]
    for node in block.ops:
        for slot in node.outputs:
            slot.node = node
    captured = Graph(block.ops, [], []).captured
    program.constants = {id(x) for x in captured if isinstance(x, Tensor) and id(x) not in program.state}
    program.values = [Value(slot, block) for slot in (*feeds, *[node.results for node in copies])]
    return program, [slot.name for slot in feeds], program.values[len(feeds) :]


def _like(source: Any) -> Any:
    return Declared(source.shape, source.dtype) if isinstance(source, Slot) else source


def _recorded(model: ExportedModel, parameters: dict[str, Any], inputs: list[Tensor], b: Backend) -> list[Tensor]:
    """Add the model's nodes to the program that is being built."""
    feeds, nodes, fetches = translate(model, parameters, b, trains=grad_enabled())
    if len(feeds) != len(inputs):
        raise invalid(f"{model.source} takes {len(feeds)} inputs, but got {len(inputs)}")
    for slot, x in zip(feeds, inputs):
        if x.dtype is not slot.dtype or not may_match(x._shape, slot.shape):
            raise invalid(f"{model.source} needs {slot.declaration()}, but got {x.dtype.label}{x.shape}")
        slot.is_feed = False
    given = [Node("assign", copy, (source_of(x),), {}, slot, traceable=True) for slot, x in zip(feeds, inputs)]
    graph = Graph([*given, *nodes], [], [])
    trains = grad_enabled() and not all([x.stop_gradient for x in graph.captured])
    for node in graph.walk():
        for slot in (*node.outputs, *[slot for inner in node.graphs for slot in inner.inputs]):
            slot.stop_gradient = not trains or slot.stops_gradient or slot.dtype.kind not in "fc"
    for parameter in parameters.values():
        keep_state(parameter)
    default_main_program().current_block().ops += graph.nodes
    results = []
    for source in fetches.values():
        like = shape_only(source.shape, source.dtype)
        like.stop_gradient = source.stop_gradient
        results.append(append(Node("fetch", copy, (source,), traceable=True), like))
    return results


class _Method(NamedTuple):
    model: ExportedModel
    runner: Model
    keys: list[str]
    """The layer's names for the runner's parameters."""


class TranslatedLayer(Layer):
    """What `jit.load` gives. Dropout and BatchNorm stay in the mode that they were exported in, as in Paddle."""

    def __init__(self, program_file: str, parameter_file: str) -> None:
        super().__init__()
        self._methods: dict[str, _Method | str] = {}
        self._add_method("forward", read_trainable_model(program_file, parameter_file))
        for name, files in other_methods(program_file).items():
            try:
                if name != "forward":
                    self._add_method(name, read_trainable_model(*files))
            except (ValueError, NotImplementedError) as error:  # the file may be none of this model's
                self._methods[name] = str(error)
        self.eval()

    @uncollected()
    def _add_method(self, name: str, model: ExportedModel) -> None:
        parameters = _parameters(model, current_backend())
        slots = {name: Slot(name, parameter) for name, parameter in parameters.items()}
        runner = Model(translate(model, slots, current_backend()), list(slots.values()))
        known = {parameter.name: key for key, parameter in self._parameters.items()}
        keys = []
        for parameter in parameters.values():
            key = known.get(parameter.name)
            if key is None or not np.array_equal(to_host(self._parameters[key]), to_host(parameter), equal_nan=True):
                self.add_parameter(key := f"param_{len(self._parameters)}", parameter)
            keys.append(key)
        self._methods[name] = _Method(model._replace(values={}), runner, keys)

    def _method(self, name: str) -> _Method:
        if name not in self._methods:
            raise invalid(f"This TranslatedLayer has the methods {list(self._methods)}, and not {name!r}")
        if isinstance(method := self._methods[name], str):
            raise unsupported(f"The method {name} could not be loaded: {method}")
        return method

    def __getattr__(self, name: str) -> Any:
        return partial(self._call, name) if name in vars(self).get("_methods", ()) else super().__getattr__(name)

    def program(self, method_name: str = "forward") -> Program:
        """The method as a Program that shares these parameters."""
        model, runner, keys = self._method(method_name)
        weights = {slot.name: self._parameters[key] for slot, key in zip(runner.parameters, keys)}
        return _program(model, weights, current_backend())[0]

    def _input_spec(self, method_name: str = "forward") -> list[InputSpec]:
        feeds = self._method(method_name).runner.feeds
        shapes = [[size if is_known(size) else -1 for size in slot.shape] for slot in feeds]
        return [InputSpec(shape, slot.dtype, slot.name) for shape, slot in zip(shapes, feeds)]

    def forward(self, *inputs: Tensor | np.ndarray) -> Any:
        return self._call("forward", *inputs)

    def _call(self, name: str, *inputs: Tensor | np.ndarray) -> Any:
        model, runner, keys = self._method(name)
        weights: list[Any] = [self._parameters[key] for key in keys]
        b = next((x._backend for x in (*weights, *inputs) if isinstance(x, Tensor)), current_backend())
        tensors = [x if isinstance(x, AnyTensor) else constant(b, x) for x in inputs]
        if is_recording():
            results = _recorded(model, {slot.name: x for slot, x in zip(runner.parameters, weights)}, tensors, b)
        else:
            results = list(map(copy, runner(b, tensors, weights, taped=grad_enabled())))
        return results[0] if len(results) == 1 else results


def load(path: str | os.PathLike[str], **configs: Any) -> TranslatedLayer:
    """The model that Paddle's `jit.save` wrote at the prefix `path`, as a Layer with each of its methods."""
    return TranslatedLayer(*_files("jit.load", path, configs))


def load_inference_model(path_prefix: str | os.PathLike[str] | None, executor: Any, **kwargs: Any) -> list[Any]:
    """`[program, feed names, fetch targets]` for an exported model. Its parameters go into the global scope.

    Without a prefix, `model_filename` and `params_filename` are the contents of the two files.
    """
    if path_prefix is None:
        program, parameters = kwargs.get("model_filename"), kwargs.get("params_filename") or b""
        if not (isinstance(program, bytes) and isinstance(parameters, bytes)):
            raise invalid("Without a path_prefix, model_filename and params_filename must be bytes")
        model = read_model(program, parameters)
    else:
        model = read_model(*_files("load_inference_model", path_prefix, kwargs))
    b = backend_at(executor.place)
    loaded = _program(model, _parameters(model, b), b)
    global_scope().take_over(loaded[0].state, load=False)
    return list(loaded)
