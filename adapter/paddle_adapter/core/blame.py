"""Naming the argument that made a call fail. Checking only after a failure costs good calls nothing."""

from __future__ import annotations

import inspect
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import wraps
from numbers import Integral, Number
from traceback import walk_tb
from types import FrameType
from typing import Any, TypeVar, cast

import numpy as np

from paddle_adapter.core.errors import invalid, is_tagged, out_of_range, wrong_type
from paddle_adapter.core.tensor import Tensor, TensorData
from paddle_backends.unknown import Unknown

F = TypeVar("F", bound=Callable[..., Any])
C = TypeVar("C", bound=type)

_REFUSALS = (ValueError, IndexError, ArithmeticError, RuntimeError)
"""How array libraries refuse their arguments."""
SYMPTOMS = (AttributeError, TypeError, *_REFUSALS)
_FAULT = "This is a fault of the backend's route for {}, since the portable form takes the same arguments."
_LIBRARIES = {"paddle_adapter", "paddle_backends", "numpy", "torch", "array_api_compat", "array_api_strict", "PIL"}
_LIBRARIES |= sys.stdlib_module_names
# What Python's, NumPy's and torch's words mean.
_CAUSES = {
    r"^(tuple|list)( assignment)? index out of range": "a tensor of too few axes or a list of too few items",
    r"^(too many|not enough) values to unpack": "a tensor of the wrong rank or a list of the wrong length",
    r"(division|modulo) by zero$": "a size or number of 0 that it must divide by",
    r"negative dimensions are|^Number of samples|negative dimension -|size must be non-negative": "a negative size",
    r"^math domain error|^expected a (nonnegative|positive) input": "a number with no root or logarithm",
    r"^'(NoneType|str|int|float)' object is not callable": "a value that it cannot call, for a function or Layer",
    r"^m(in|ax)\(\) (arg is an empty sequence|iterable argument is empty)": "an empty list",
    r"cannot reshape|is invalid for input of size|one unknown dimension|one dimension can be inferred"
    r"|invalid shape dimension|shape mismatch|too many indices": "sizes that do not fit together",
}
_OUT_OF_BOUNDS = r"index -?\d+ is out of (bounds|range)|index out of range in self|from an empty axes|non-empty take"
# How an error mentions a value of a type that it had no use for.
_MENTIONS: dict[type, str] = {
    type(None): r"NoneType",
    str: r"'str'|not str|str \(not|convert string|invalid literal|dictionary update|dtype\('<U",
    float: r"'float' object (cannot be interpreted|is not|has no)",
    int: r"'int' object (is not|has no)",
}
_BLAMED = r"\(\w+\) \w+(\(\): argument| got .*, among:)"
_ARRAYS = (TensorData, np.ndarray, Unknown)
_Given = list[tuple[inspect.Parameter, Any]]


def is_out_of_memory(error: Exception) -> bool:
    """Whether an array library failed to allocate, or found the size too large even to ask for."""
    signs = "can't allocate|out of memory|array is too big|Maximum allowed dimension|(is|dimensions) too large"
    signs += "|(calculation|multiplication) overflow|too large to convert to C|Overflow when unpacking"
    return isinstance(error, MemoryError) or bool(re.search(signs, str(error)))


def explain(name: str, error: Exception, inputs: Sequence[Any]) -> Exception:
    """Paddle's exception, if `error` is an array library's refusal of a primitive's arguments. Otherwise `error`."""
    shown = ", ".join(f"{x.dtype.label}{list(x._shape)}" for x in inputs if isinstance(x, Tensor))
    if is_tagged(error) or isinstance(error, RecursionError) or not isinstance(error, (*SYMPTOMS, MemoryError)):
        return error
    if is_out_of_memory(error):
        translated: Exception = MemoryError(f"(ResourceExhausted) {name}: {error}")
    elif isinstance(error, IndexError):
        translated = out_of_range(f"{name} of {shown}: {error}")
    elif isinstance(error, _REFUSALS):
        translated = invalid(f"{name} of {shown}: {error}")
    else:
        return error
    translated.__cause__ = error
    return translated


def explain_route(name: str, error: Exception, inputs: Sequence[Any], portable: Callable[[], object]) -> Exception:
    """`explain` for a backend's route. The arguments are at fault only if the `portable` form refuses them too."""
    if not is_tagged(error) and not is_out_of_memory(error):
        with suppress(Exception):
            portable()
            error.add_note(_FAULT.format(name))
            return error
    return explain(name, error, inputs)


def _is_list(value: Any) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str)


def _is_integers(value: Any) -> bool:
    return all(map(_is_integers, value)) if _is_list(value) else isinstance(value, (Integral, *_ARRAYS))


# What each part of an annotation admits. One with any other part admits everything.
_KINDS: list[tuple[str, str, Callable[[Any], bool]]] = [
    ("Tensor", "a Tensor", lambda value: isinstance(value, TensorData)),
    ("None", "None", lambda value: value is None),
    (r"Callable\[.*", "callable", callable),
    ("str", "a string", lambda value: isinstance(value, str)),
    ("int|IntLike", "an integer", lambda value: isinstance(value, (Integral, *_ARRAYS))),
    ("float|complex|Number", "a number", lambda value: isinstance(value, (Number, *_ARRAYS))),
    (r"IntsLike|Sizes|Shape|(Sequence|list|tuple)\[int(, int|, \.\.\.)?\]", "integers", _is_integers),
]


def _expected(parameter: inspect.Parameter, value: Any) -> str:
    """What `value` should have been, or nothing if it fits."""
    wanted = []
    for part in _annotated(parameter):
        kind = next((kind for kind in _KINDS if re.fullmatch(kind[0], part)), None)
        if kind is None or kind[2](value):
            return ""
        wanted += [] if part == "None" else [kind[1]]
    return " or ".join(wanted)


def _annotated(parameter: inspect.Parameter) -> list[str]:
    return str(getattr(parameter.annotation, "__name__", parameter.annotation)).split(" | ")


def _blame_annotation(name: str, given: _Given, error: Exception) -> None:
    for parameter, value in given:
        is_variadic = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        expected = "" if is_variadic else _expected(parameter, value)
        if expected == "a Tensor" or (expected and not _is_deliberate(error)):
            found = repr(value) if expected == "integers" else type(value).__name__
            raise wrong_type(f"{name}(): argument {parameter.name!r} must be {expected}, not {found}") from error


def _suspects(given: _Given, error: Exception) -> _Given:
    """A missing attribute points at the arguments of the type that lacks it, and at no others."""
    if not isinstance(error, AttributeError):
        return given
    holds = [[value, *value] if isinstance(value, list | tuple) else [value] for _, value in given]
    kind = np.ndarray if isinstance(error.obj, np.dtype) else type(error.obj)
    return [pair for pair, items in zip(given, holds) if kind in map(type, items)]


def _blame_mentioned(name: str, given: _Given, error: Exception) -> None:
    """Blame a value of the type that the error complains of, unless its annotation allows for that."""
    text = str(error)
    kinds = [kind for kind, mention in _MENTIONS.items() if re.search(mention, text)]
    for parameter, value in given:
        for item in [value, *value] if isinstance(value, list | tuple) else [value]:
            is_allowed = ("None" if item is None else type(item).__name__) in _annotated(parameter)
            if type(item) in kinds and (not is_allowed or text.endswith(f": {item!r}")):
                verb = "be" if item is value else "hold"
                raise wrong_type(f"{name}(): argument {parameter.name!r} cannot {verb} {item!r}") from error


def _shown(value: Any) -> str:
    if isinstance(value, TensorData):
        return f" of shape {list(value._shape)}"
    items = value if type(value) in (list, tuple) else [value]
    return f"={value!r}" if len(items) < 10 and all(type(item) in (int, float, str) for item in items) else ""


def _blame_values(name: str, given: _Given, error: Exception) -> None:
    among = ", ".join(parameter.name + shown for parameter, value in given if (shown := _shown(value))) or "its inputs"
    if re.search(_OUT_OF_BOUNDS, str(error)):
        raise out_of_range(f"{name} got an index that is out of range, among: {among}") from error
    for symptom, cause in _CAUSES.items():
        if re.search(symptom, str(error)):
            raise invalid(f"{name} got {cause}, among: {among}") from error


def _package(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def _is_deliberate(error: Exception) -> bool:
    """Whether one of our checks raised it, and it rewords no other error."""
    return is_tagged(error) and error.__cause__ in (None, error)


def _is_ours(item: Any) -> bool:
    return str(getattr(item, "__module__", "")).startswith("paddle_adapter.")


def _settings(instance: Any) -> _Given:
    """The constructor's arguments that an object has kept under their own names."""
    construct, kept = type(instance).__init__, getattr(instance, "__dict__", {})
    parameters = inspect.signature(construct).parameters.values() if _is_ours(construct) else ()
    found = [(one, kept[key]) for one in parameters for key in (one.name, f"_{one.name}") if key in kept]
    # A `dropout` that is one of our Layers was made from the argument, and is not the argument.
    return [(one, value) for one, value in found if isinstance(value, TensorData) or not _is_ours(type(value))]


def blame_argument(
    function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any], error: Exception, owner: str = ""
) -> None:
    """Raise a clear error if `error` came from a bad call of a function, or of a method of the class named `owner`."""
    is_clear = _is_deliberate(error) and not isinstance(error, TypeError)
    if is_clear or not isinstance(error, SYMPTOMS) or isinstance(error, NotImplementedError | RecursionError):
        return
    if any(note.startswith(_FAULT[:20]) for note in getattr(error, "__notes__", ())):
        return
    if owner and not _is_ours(function):
        return  # users' own methods keep their errors
    signature, name = inspect.signature(function), owner or function.__name__
    # And not through a function that the user passed in.
    is_from_library = all(_package(frame) in _LIBRARIES for frame, _ in walk_tb(error.__traceback__))
    if is_from_library and is_out_of_memory(error):
        raise MemoryError(f"(ResourceExhausted) {name}: {error}") from error
    try:
        bound = signature.bind(*args, **kwargs).arguments
    except TypeError as mismatch:
        if isinstance(error, TypeError) and not owner:
            raise wrong_type(f"{name}(): {mismatch}") from None
        return
    given = [(signature.parameters[key], value) for key, value in bound.items()]
    if owner and is_from_library and not _is_deliberate(error):
        given += _settings(function.__self__ if inspect.ismethod(function) else args[0])
    given = _suspects([(parameter, value) for parameter, value in given if value is not parameter.default], error)
    _blame_annotation(name, given, error)
    if is_from_library and not _is_deliberate(error) and not re.match(_BLAMED, str(error)):
        _blame_mentioned(name, given, error)
        _blame_values(name, given, error)


def checked(function: F, is_method: bool = False) -> F:
    """Give a function that is no op the clear errors that ops have."""

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        try:
            return function(*args, **kwargs)
        except SYMPTOMS as error:
            blame_argument(function, args, kwargs, error, type(args[0]).__name__ if is_method and args else "")
            raise

    return cast(F, call)


def checked_class(*methods: str) -> Callable[[C], C]:
    """Make `__init__` and these methods `checked`, in a class and in those of its subclasses that are ours."""

    def check(cls: Any) -> None:
        for name in ("__init__", *methods) if _is_ours(cls) else ():
            if name in vars(cls):
                setattr(cls, name, checked(vars(cls)[name], is_method=True))

    def decorate(root: Any) -> Any:
        def check_subclass(cls: Any, /, **kwargs: Any) -> None:
            super(root, cls).__init_subclass__(**kwargs)
            check(cls)

        root.__init_subclass__ = classmethod(check_subclass)
        check(root)
        return root

    return decorate
