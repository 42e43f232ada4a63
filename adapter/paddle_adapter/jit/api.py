"""`to_static` and its settings."""

from __future__ import annotations

import inspect
import sys
import textwrap
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, partial, update_wrapper
from types import ModuleType
from typing import TYPE_CHECKING, Any

import numpy as np

from paddle_adapter.amp.auto_cast import amp_state
from paddle_adapter.core import invalid, wrong_type
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.core.nests import leaves, refilled
from paddle_adapter.core.tensor import TensorData
from paddle_adapter.graph.input_spec import InputSpec
from paddle_adapter.nn import Layer
from paddle_adapter.tensor import to_tensor

if TYPE_CHECKING:
    from paddle_adapter.jit.concrete import ConcreteProgram

_is_enabled = True
_MOST_PROGRAMS = 64
ignored_modules = {"PIL", "cv2", "numpy", "paddle_adapter", "paddle_backends", "scipy", "torch"}
ignored_modules |= sys.stdlib_module_names


def form_of(value: Any) -> Any:
    """Equal for the values that one recording serves."""
    if isinstance(value, TensorData):
        return value._shape, value.dtype, value.stop_gradient
    if isinstance(value, InputSpec):
        return value.shape, value.dtype, value.stop_gradient, value.name
    if isinstance(value, list | tuple):
        return type(value), *map(form_of, value)
    if isinstance(value, dict):
        return dict, *[(key, form_of(item)) for key, item in value.items()]
    return (type(value), value) if isinstance(value, Hashable) else id(value)


def _converted_if_any(convert: Callable[[Any], Any], kind: Any, argument: Any) -> Any:
    """If there is nothing to convert, the function gets the caller's own list or dict."""
    if isinstance(argument, TensorData):  # the usual case, with no walk
        return convert(argument) if isinstance(argument, kind) else argument
    found = leaves(argument, kind)
    return refilled(argument, map(convert, found), kind) if found else argument


def _spec_of(x: Any) -> InputSpec:
    return InputSpec(x.shape, x.dtype, stop_gradient=getattr(x, "stop_gradient", True))


def _described(argument: Any) -> Any:
    return _converted_if_any(_spec_of, (TensorData, np.ndarray), argument)


def _declared(spec: Any, argument: Any) -> Any:
    """`argument`, described by the InputSpecs that stand at the places of its tensors."""
    if isinstance(spec, InputSpec) and isinstance(argument, TensorData):
        if len(spec.shape) != argument.ndim or any(
            one not in (-1, size) for one, size in zip(spec.shape, argument._shape)
        ):
            return _spec_of(argument)  # Paddle runs other shapes too
        return InputSpec(spec.shape, argument.dtype, spec.name, argument.stop_gradient)
    if isinstance(spec, list | tuple) and isinstance(argument, list | tuple) and leaves(argument, TensorData):
        items = [_declared(spec[at] if at < len(spec) else None, item) for at, item in enumerate(argument)]
        return getattr(argument, "_make", type(argument))(items)
    if isinstance(spec, dict) and isinstance(argument, dict) and leaves(argument, TensorData):
        return {key: _declared(spec.get(key), item) for key, item in argument.items()}
    return _described(argument)


class _BoundFunctions(dict["StaticFunction", Any]):
    def __reduce__(self) -> tuple[type, tuple[()]]:
        return _BoundFunctions, ()  # a copy of the instance starts afresh


class StaticFunction:
    """With `full_graph`, it records its function once for each form of arguments. Otherwise it calls it eagerly."""

    def __init__(self, function: Callable[..., Any], input_spec: Sequence[Any] | None, full_graph: bool) -> None:
        update_wrapper(self, function, updated=())
        self.dygraph_function, self.input_spec, self._full_graph = function, input_spec, full_graph

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_latest", "_programs", "_signature")}

    _latest: tuple[Any, Any] | None = None
    """The arguments of the latest call, with an InputSpec for each tensor."""

    @cached_property
    def _programs(self) -> dict[Any, list[ConcreteProgram]]:
        return {}

    @cached_property
    def _signature(self) -> inspect.Signature:
        return inspect.signature(self.dygraph_function)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if not _is_enabled:
            return self.dygraph_function(*args, **kwargs)
        if is_recording():
            from paddle_adapter.jit.concrete import converting, runtime

            with converting():
                return runtime.callee(self.dygraph_function)(*args, **kwargs)
        if not self._full_graph:
            self._latest = [*map(_described, args)], {key: _described(value) for key, value in kwargs.items()}
            return self.dygraph_function(*args, **kwargs)
        call = self._bound(args, kwargs, partial(_converted_if_any, to_tensor, np.ndarray))
        return self._program_for(call).run(list(call.arguments.values()))

    def _bound(self, args: Sequence[Any], kwargs: Any, convert: Callable[[Any], Any]) -> inspect.BoundArguments:
        try:
            return self._signature.bind(*map(convert, args), **{key: convert(value) for key, value in kwargs.items()})
        except TypeError as error:
            raise wrong_type(
                f"The arguments or input_spec do not fit {getattr(self, '__name__', self)}: {error}"
            ) from None

    def _program_for(self, call: inspect.BoundArguments) -> ConcreteProgram:
        from paddle_adapter.jit.concrete import ConcreteProgram

        specs = self._signature.bind_partial(*self.input_spec).arguments if self.input_spec else {}
        described = {name: _declared(specs.get(name), value) for name, value in call.arguments.items()}
        arguments = inspect.BoundArguments(self._signature, described)
        self._latest, key = (arguments.args, arguments.kwargs), (form_of(described), form_of(amp_state()))
        programs = self._programs[key] = self._programs.pop(key, [])  # the least recently used comes first
        program = next((one for one in programs if one.is_current()), None)
        if program is None:
            programs[:] = program, *_ = ConcreteProgram(self.dygraph_function, arguments), *programs[:3]
            for old in list(self._programs)[:-_MOST_PROGRAMS]:
                self._programs.pop(old, None)  # another thread may have taken it
        return program

    def described(self, input_spec: Sequence[Any] | None = None) -> inspect.BoundArguments:
        """The arguments to record for: `input_spec`, or else the function's own, or else those of its latest call."""
        if not isinstance(input_spec, list | tuple | None):
            raise wrong_type(f"input_spec must be a list or tuple, not {type(input_spec).__name__}")
        if (spec := self.input_spec if input_spec is None else input_spec) is not None:
            return self._bound(spec, {}, _described)
        if self._latest is None and any(one.default is one.empty for one in self._signature.parameters.values()):
            raise invalid(f"{getattr(self, '__name__', self)} needs an input_spec, or an earlier call under to_static")
        args, kwargs = self._latest or ((), {})
        return self._bound(args, kwargs, _described)

    def concrete_program_specify_input_spec(self, input_spec: Sequence[Any] | None = None) -> ConcreteProgram:
        from paddle_adapter.jit.concrete import concrete_program

        return concrete_program(self, input_spec)

    def get_concrete_program(self, /, *args: Any, **kwargs: Any) -> tuple[ConcreteProgram, StaticFunction]:
        """The recording for these tensors or InputSpecs, and what runs it."""
        return self._program_for(self._bound(args, kwargs, lambda argument: argument)), self

    def get_traced_count(self) -> int:
        return sum(map(len, self._programs.values()))

    @property
    def concrete_program(self) -> ConcreteProgram:
        """The recording for `input_spec`, or else for the latest call."""
        call = self.described()
        return self.get_concrete_program(*call.args, **call.kwargs)[0]

    main_program = property(lambda self: self.concrete_program.main_program)
    inputs = property(lambda self: self.concrete_program.inputs)
    outputs = property(lambda self: self.concrete_program.outputs)

    def __get__(self, instance: object, owner: type | None = None) -> StaticFunction:
        if instance is None or not inspect.isfunction(self.dygraph_function):
            return self
        # Each instance has recordings of its own.
        own = getattr(instance, "__dict__", {}).setdefault("_static_functions", _BoundFunctions())
        if self not in own or own[self].dygraph_function.__self__ is not instance:
            own[self] = StaticFunction(self.dygraph_function.__get__(instance), self.input_spec, self._full_graph)
        return own[self]

    @property
    def code(self) -> str:
        """The function's source."""
        return textwrap.dedent(inspect.getsource(self.dygraph_function))

    def rollback(self) -> Callable[..., Any]:
        """The original function. If it is a Layer's method, the Layer goes back to it."""
        if isinstance(layer := getattr(self.dygraph_function, "__self__", None), Layer):
            setattr(layer, self.dygraph_function.__name__, self.dygraph_function)
        return self.dygraph_function


def to_static(
    function: Any = None,
    input_spec: Sequence[Any] | None = None,
    build_strategy: Any = None,
    backend: str | None = "CINN",
    **kwargs: Any,
) -> Any:
    """The function, or the Layer with its `forward`, as a StaticFunction. Most settings tune Paddle's compiler.

    It runs eagerly, unless `full_graph=True` has it traced into a graph. `input_spec` lists an `InputSpec` for each
    argument, which `jit.save` then uses. A Layer is changed in place.

    >>> @paddle.jit.to_static(full_graph=True)
    ... def double(x):
    ...     return x * 2
    >>> double(paddle.to_tensor([1.0, 2.0])).tolist()
    [2.0, 4.0]
    """
    if not isinstance(input_spec, list | tuple | None):
        raise wrong_type(f"input_spec must be a list or tuple, not {type(input_spec).__name__}")
    if function is None:
        return partial(to_static, input_spec=input_spec, **kwargs)
    if isinstance(function, Layer):
        function.forward = to_static(function.forward, input_spec, **kwargs)  # type: ignore[method-assign]
        return function
    if not callable(function):
        raise wrong_type(f"to_static takes a function or a Layer, not {type(function).__name__}")
    original = function.dygraph_function if isinstance(function, StaticFunction) else function
    return StaticFunction(original, input_spec, bool(kwargs.get("full_graph")))


def enable_to_static(enable_to_static_bool: bool) -> None:
    """With False, a StaticFunction just calls its function."""
    global _is_enabled
    _is_enabled = bool(enable_to_static_bool)


def ignore_module(modules: list[ModuleType]) -> None:
    """Keep the functions of these modules as they are written."""
    if not isinstance(modules, list | tuple):
        raise wrong_type(f"ignore_module takes a list of modules, not {type(modules).__name__}")
    ignored_modules.update([module.__name__ for module in modules])


def _check_level(level: object) -> None:
    if not isinstance(level, int | None):
        raise wrong_type(f"The level must be an integer, not {type(level).__name__}")


def set_code_level(level: int = 100, also_to_stdout: bool = False) -> None:
    """Choose which converted code Paddle logs. Ours logs none."""
    _check_level(level)


def set_verbosity(level: int = 0, also_to_stdout: bool = False) -> None:
    """Choose how much Paddle's converter logs. Ours logs nothing."""
    _check_level(level)
