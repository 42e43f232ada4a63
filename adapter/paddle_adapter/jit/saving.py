"""Exporting a Layer or a function to Paddle's format."""

from __future__ import annotations

import inspect
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from paddle_adapter.core import invalid, unsupported, wrong_type
from paddle_adapter.core.nests import leaves
from paddle_adapter.export.pir import checked_prefix, files_of
from paddle_adapter.export.pruning import for_inference
from paddle_adapter.export.saving import write_together
from paddle_adapter.graph.input_spec import InputSpec
from paddle_adapter.graph.nodes import Graph, Slot
from paddle_adapter.graph.programs.recording import source_of
from paddle_adapter.graph.programs.value import AnyTensor, Value
from paddle_adapter.inference.loading import TranslatedLayer
from paddle_adapter.jit.api import StaticFunction
from paddle_adapter.jit.concrete import concrete_program
from paddle_adapter.nn import Layer

_SETTINGS = {"output_spec", "input_names_after_prune", "skip_forward", "combine_params", "separate_parameters"}
_SETTINGS |= {"with_hook", "clip_extra", "skip_prune_program"}  # hooks always count, and the others change no result


@contextmanager
def _evaluating(function: Any) -> Iterator[None]:
    """Only the flags change, since a Layer's own `eval` may do more."""
    owner = getattr(getattr(function, "dygraph_function", function), "__self__", function)
    modes = [(one, one.training) for one in owner.sublayers(include_self=True)] if isinstance(owner, Layer) else []
    try:
        for layer, _ in modes:
            layer.training = False
        yield
    finally:
        for layer, training in modes:
            layer.training = training


def _position(wanted: Any, static: Any, count: int) -> int:
    if isinstance(wanted, Value) and isinstance(static, StaticFunction):
        for program in [program for programs in static._programs.values() for program in programs]:
            for at, output in enumerate(program.in_order()[1]):
                if wanted.is_same(output):
                    return at
    if not isinstance(wanted, int) or not -count <= wanted < count:
        raise invalid(f"output_spec takes positions below {count}, or the outputs of a StaticFunction, not {wanted!r}")
    return wanted


def inference_graph(
    function: Any, input_spec: Any = None, output_spec: Any = None, input_names: Sequence[str] | None = None
) -> Graph:
    """The calls of a Layer or function in its testing mode, from the named inputs to the outputs in `output_spec`."""
    static = function.forward if isinstance(function, Layer) else function
    own = static.input_spec if isinstance(static, StaticFunction) else None
    given, declared = [leaves(spec, InputSpec | AnyTensor) for spec in (input_spec, own)]
    if given and len(given) < len(declared) and {x.name for x in given} <= {x.name for x in declared} - {None}:
        input_spec, input_names = own, input_names or [x.name for x in given]  # the others are to be pruned
    names_none = bool(declared) and input_spec == [{}]  # PaddleDetection's way to ask for the inputs that are used
    if names_none:
        input_spec = own
    if input_spec is None and isinstance(function, TranslatedLayer):
        input_spec = function._input_spec()
    with _evaluating(function):
        program = concrete_program(function, input_spec)
    program.check_exportable()
    inputs, outputs = program.in_order()
    if names_none and input_names is None:
        used = Graph(program.graph.nodes, [], program.graph.outputs).captured
        input_names = [x.name for x in used if isinstance(x, Slot)]
    if input_names is not None:
        if unknown := set(input_names) - {slot.name for slot in inputs}:
            raise invalid(f"The model has the inputs {[slot.name for slot in inputs]}, and not {sorted(unknown)}")
        inputs = [slot for slot in inputs if slot.name in input_names]
    if not isinstance(output_spec, list | tuple | None):
        raise wrong_type(f"output_spec must be a list, not {type(output_spec).__name__}")
    # As in Paddle, the results of an eager call stand for the outputs only if they are all given.
    if output_spec is not None and (len(output_spec) != len(outputs) or leaves(output_spec, int | Value)):
        outputs = [outputs[_position(wanted, static, len(outputs))] for wanted in output_spec]
    return for_inference(program.main_program, inputs, list(map(source_of, outputs)), whole=input_names is None)


def _other_methods(layer: Layer) -> dict[str, tuple[Any, Any]]:
    """Each method but `forward` that is to be exported, with its input_spec."""
    if isinstance(layer, TranslatedLayer):
        return {name: (getattr(layer, name), layer._input_spec(name)) for name in layer._methods if name != "forward"}
    names = [name for name in dir(layer) if isinstance(inspect.getattr_static(layer, name, None), StaticFunction)]
    return {name: (getattr(layer, name), None) for name in names if name != "forward"}


def save(layer: Any, path: str | os.PathLike[str], input_spec: Sequence[Any] | None = None, **configs: Any) -> None:
    """Export a Layer or function as `path`.json and `path`.pdiparams, and each other StaticFunction of a Layer too.

    `path` is a prefix, with no extension. `input_spec` lists an `InputSpec` or a tensor for each argument. Every
    sublayer is exported in its testing mode. `jit.load`, `inference` and real Paddle run the files without your code.

    >>> paddle.jit.save(paddle.nn.Linear(3, 2), "net", [paddle.static.InputSpec([None, 3])])
    >>> paddle.jit.load("net")(paddle.ones([5, 3])).shape
    paddle.Size([5, 2])
    """
    if not callable(layer) or isinstance(layer, type):
        raise wrong_type(f"jit.save takes a Layer or a function, not {type(layer).__name__}")
    if unknown := configs.keys() - _SETTINGS:
        raise invalid(f"jit.save has no setting {min(unknown)!r}")
    prefix, is_separate = checked_prefix(path), bool(configs.get("separate_parameters"))
    layer = layer._layers if type(layer).__name__ == "DataParallel" else layer
    others = _other_methods(layer) if isinstance(layer, Layer) else {}
    if input_spec is not None and any([spec is None for _, spec in others.values()]):
        raise invalid(
            f"jit.save takes no input_spec for a Layer that also exports {list(others)}; give it to to_static"
        )
    methods = {f"{prefix}.{name}": method for name, method in others.items()}
    if not (configs.get("skip_forward") and isinstance(layer, Layer)):
        methods[prefix] = layer, input_spec
    if len(methods) > 1 and (is_separate or configs.get("combine_params")):
        raise unsupported("With several methods, jit.save takes neither combine_params nor separate_parameters")
    files: dict[str, Any] = {}
    for name, (function, spec) in methods.items():
        graph = inference_graph(function, spec, configs.get("output_spec"), configs.get("input_names_after_prune"))
        files |= files_of(graph, name, is_separate)
    write_together(files)
