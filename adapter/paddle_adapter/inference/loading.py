"""An exported model as a Layer that can be trained, or as a Program."""

from __future__ import annotations

import os
from typing import Any

import numpy as np

from paddle_adapter.core import (
    UNKNOWN,
    Backend,
    Tensor,
    backend_at,
    constant,
    copy,
    current_backend,
    invalid,
    unsupported,
    wrap,
)
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.core.graph import grad_enabled
from paddle_adapter.inference.files.model import ExportedModel, files_at, read_model
from paddle_adapter.inference.files.program import Declared
from paddle_adapter.inference.running import Runner
from paddle_adapter.inference.translation import translate
from paddle_adapter.nn import Layer, Parameter
from paddle_adapter.static.input import InputSpec
from paddle_adapter.static.program import Program
from paddle_adapter.static.scope import global_scope
from paddle_adapter.static.steps import Step
from paddle_adapter.static.value import Slot, Value


def _model_at(caller: str, path: str | os.PathLike[str], settings: dict[str, Any]) -> ExportedModel:
    program, parameters = settings.pop("model_filename", None), settings.pop("params_filename", None)
    if settings:
        raise invalid(f"{caller} takes model_filename and params_filename, but not {', '.join(settings)}")
    prefix = path if program is None else os.path.join(path, program.removesuffix(".json").removesuffix(".pdmodel"))
    program, namesake = files_at(prefix)
    return read_model(program, os.path.join(os.path.dirname(program), parameters) if parameters else namesake)


def _parameters(model: ExportedModel, b: Backend) -> dict[str, Any]:
    return {
        name: Parameter(wrap(b, b.from_host(values)), name in model.trainable, name=name)
        for name, values in model.values.items()
    }


def _program(model: ExportedModel, parameters: dict[str, Any], b: Backend) -> tuple[Program, list[str], list[Value]]:
    feeds, steps, fetches = translate(model, parameters, b)
    program = Program()
    block = program.global_block()
    program.state = {id(parameter): parameter for parameter in parameters.values()}
    copies = [Step("fetch", copy, (source,), results=Slot(name, _like(source))) for name, source in fetches.items()]
    block.ops = [*steps, *copies]
    for step in block.ops:
        for slot in step.outputs:
            slot.step = step
    program.values = [Value(slot, block) for slot in (*feeds, *[step.results for step in copies])]
    return program, [slot.name for slot in feeds], program.values[len(feeds) :]


def _like(source: Any) -> Any:
    return Declared(source.shape, source.dtype) if isinstance(source, Slot) else source


class TranslatedLayer(Layer):
    """What `jit.load` gives. Dropout and BatchNorm stay in the mode that they were exported in, as in Paddle."""

    def __init__(self, model: ExportedModel) -> None:
        super().__init__()
        parameters = _parameters(model, current_backend())
        slots = {name: Slot(name, parameter) for name, parameter in parameters.items()}
        self._runner = Runner(translate(model, slots, current_backend()), list(slots.values()))
        self._model = model._replace(values={})
        for at, parameter in enumerate(parameters.values()):
            self.add_parameter(f"param_{at}", parameter)
        self.eval()

    def _weights(self) -> dict[str, Any]:
        return {slot.name: self._parameters[f"param_{at}"] for at, slot in enumerate(self._runner.parameters)}

    def program(self, method_name: str = "forward") -> Program:
        """The model as a Program that shares these parameters."""
        if method_name != "forward":
            raise invalid(f"A TranslatedLayer has only the method 'forward', not {method_name!r}")
        return _program(self._model, self._weights(), current_backend())[0]

    def _input_spec(self) -> list[InputSpec]:
        shapes = [[-1 if size is UNKNOWN else size for size in slot.shape] for slot in self._runner.feeds]
        return [InputSpec(shape, slot.dtype, slot.name) for shape, slot in zip(shapes, self._runner.feeds)]

    def forward(self, *inputs: Tensor | np.ndarray) -> Any:
        if is_recording():
            raise unsupported("A TranslatedLayer runs only in dynamic mode; use static.load_inference_model")
        weights = list(self._weights().values())
        b = next((x._backend for x in (*weights, *inputs) if isinstance(x, Tensor)), current_backend())
        tensors = [x if isinstance(x, Tensor) else constant(b, x) for x in inputs]
        results = list(map(copy, self._runner(b, tensors, weights, taped=grad_enabled())))
        return results[0] if len(results) == 1 else results


def load(path: str | os.PathLike[str], **configs: Any) -> TranslatedLayer:
    """The model that Paddle's `jit.save` wrote at the prefix `path`, as a Layer."""
    return TranslatedLayer(_model_at("jit.load", path, configs))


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
        model = _model_at("load_inference_model", path_prefix, kwargs)
    b = backend_at(executor.place)
    loaded = _program(model, _parameters(model, b), b)
    global_scope().take_over(loaded[0].state, load=False)
    return list(loaded)
