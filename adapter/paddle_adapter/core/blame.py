"""Naming the argument that made a call fail. Checking only after a failure costs good calls nothing."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Sequence
from functools import wraps
from numbers import Integral, Number
from traceback import walk_tb
from typing import Any

import numpy as np

from paddle_adapter.core.errors import invalid, wrong_type
from paddle_adapter.core.tensor import TensorData
from paddle_backends.unknown import UNKNOWN

SYMPTOMS = (AttributeError, TypeError, ValueError, IndexError, ZeroDivisionError, RuntimeError)
_LIBRARIES = ("paddle_adapter", "paddle_backends", "numpy", "torch", "array_api_compat", "array_api_strict")
_CAUSES = {
    r"^(tuple|list)( assignment)? index out of range": "a tensor of too few axes or a list of too few items",
    r"^(too many|not enough) values to unpack": "a tensor of the wrong rank or a list of the wrong length",
    r"(division|modulo) by zero$": "a size or number of 0 that it must divide by",
    r"^negative dimensions|^Number of samples|negative dimension -": "a negative size",
}
_ARRAYS = (TensorData, np.ndarray, type(UNKNOWN))


def is_out_of_memory(error: Exception) -> bool:
    """Whether an array library failed to allocate, or found the size too large even to ask for."""
    signs = "can't allocate|out of memory|array is too big|Maximum allowed dimension|(is|dimensions) too large"
    signs += "|(calculation|multiplication) overflow"
    return isinstance(error, MemoryError) or bool(re.search(signs, str(error)))


def _is_integers(value: Any) -> bool:
    if isinstance(value, Sequence) and not isinstance(value, str):
        return all(map(_is_integers, value))
    return isinstance(value, (Integral, *_ARRAYS))


# What each part of an annotation admits. One with any other part admits everything.
_KINDS: list[tuple[str, str, Callable[[Any], bool]]] = [
    ("Tensor", "a Tensor", lambda value: isinstance(value, TensorData)),
    ("None", "None", lambda value: value is None),
    ("str", "a string", lambda value: isinstance(value, str)),
    ("int|IntLike", "an integer", lambda value: isinstance(value, (Integral, *_ARRAYS))),
    ("float|complex|Number", "a number", lambda value: isinstance(value, (Number, *_ARRAYS))),
    (r"IntsLike|Sizes|Shape|(Sequence|list|tuple)\[int(, int|, \.\.\.)?\]", "integers", _is_integers),
]


def _expected(annotation: str, value: Any) -> str:
    """What `value` should have been, or nothing if it fits."""
    wanted = []
    for part in annotation.split(" | "):
        kind = next((kind for kind in _KINDS if re.fullmatch(kind[0], part)), None)
        if kind is None or kind[2](value):
            return ""
        wanted += [] if part == "None" else [kind[1]]
    return " or ".join(wanted)


def _blame_type(name: str, signature: inspect.Signature, given: dict[str, Any], error: Exception) -> None:
    for key, value in given.items():
        parameter = signature.parameters[key]
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD) or value is parameter.default:
            continue
        expected = _expected(str(getattr(parameter.annotation, "__name__", parameter.annotation)), value)
        if expected == "a Tensor" or (expected and not _is_deliberate(error)):
            found = repr(value) if expected == "integers" else type(value).__name__
            raise wrong_type(f"{name}(): argument {key!r} must be {expected}, not {found}") from error


def _is_deliberate(error: Exception) -> bool:
    """Whether it has a tag, and rewords no other error."""
    return str(error).startswith("(") and error.__cause__ in (None, error)


def _blame_sizes(name: str, given: dict[str, Any], error: Exception) -> None:
    """Say what Python's or a library's words mean."""
    cause = next((cause for symptom, cause in _CAUSES.items() if re.search(symptom, str(error))), None)
    if cause:
        shown = [
            f"{key} of shape {list(value._shape)}" if isinstance(value, TensorData) else f"{key}={value}"
            for key, value in given.items()
            if isinstance(value, TensorData) or type(value) is int or (type(value) is list and _is_short(value))
        ]
        raise invalid(f"{name} got {cause}, among: {', '.join(shown)}") from error


def _is_short(values: list[Any]) -> bool:
    return len(values) < 10 and all(type(value) is int for value in values)


def blame_argument(
    function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any], error: Exception, owner: str = ""
) -> None:
    """Raise a clear error if `error` came from a bad call of an op, or of a method of the class named `owner`."""
    if isinstance(error, NotImplementedError) or (_is_deliberate(error) and not isinstance(error, TypeError)):
        return
    if owner and not str(getattr(function, "__module__", "")).startswith("paddle_adapter."):
        return  # users' own methods keep their errors
    signature, name = inspect.signature(function), owner or function.__name__
    *_, (frame, _) = walk_tb(error.__traceback__)
    is_from_library = frame.f_globals.get("__name__", "").partition(".")[0] in _LIBRARIES
    if is_from_library and is_out_of_memory(error):
        raise MemoryError(f"(ResourceExhausted) {name}: {error}") from error
    try:
        given = signature.bind(*args, **kwargs).arguments
    except TypeError as mismatch:
        if isinstance(error, TypeError) and not owner:
            raise wrong_type(f"{name}(): {mismatch}") from None
        return
    _blame_type(name, signature, given, error)
    if is_from_library:  # and not from a function that the user passed in
        _blame_sizes(name, given, error)


def check_constructor(cls: type[Any]) -> None:
    """Give one of our own classes the clear errors that ops have."""
    construct = vars(cls).get("__init__")
    if construct is None or not cls.__module__.startswith("paddle_adapter."):
        return

    @wraps(construct)
    def checked(*args: Any, **kwargs: Any) -> None:
        try:
            construct(*args, **kwargs)
        except SYMPTOMS as error:
            blame_argument(construct, args, kwargs, error, cls.__name__)
            raise

    cls.__init__ = checked
