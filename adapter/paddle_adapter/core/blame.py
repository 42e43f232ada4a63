"""Naming the argument that made a call fail. Checking only after a failure costs good calls nothing."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Sequence
from functools import wraps
from numbers import Integral, Number
from typing import Any

import numpy as np

from paddle_adapter.core.errors import wrong_type
from paddle_adapter.core.tensor import Tensor, TensorData
from paddle_backends.unknown import UNKNOWN

SYMPTOMS = (AttributeError, TypeError, ValueError)
_ARRAYS = (TensorData, np.ndarray, type(UNKNOWN))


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


def blame_argument(
    function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any], error: Exception, name: str = ""
) -> None:
    """Raise a clear error if `error` came from a call that does not fit the signature or the annotations."""
    is_ours = str(error).startswith("(") and error.__cause__ in (None, error)  # it has a tag, and rewords nothing
    if is_ours and not isinstance(error, TypeError):
        return
    signature, name = inspect.signature(function), name or function.__name__
    try:
        given = signature.bind(*args, **kwargs).arguments
    except TypeError as mismatch:
        if isinstance(error, TypeError) and not is_ours:
            raise wrong_type(f"{name}(): {mismatch}") from None
        return
    for key, value in given.items():
        parameter = signature.parameters[key]
        annotation = parameter.annotation
        annotation = "Tensor" if annotation is Tensor else str(getattr(annotation, "__name__", annotation))
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD) or value is parameter.default:
            continue
        if (expected := _expected(annotation, value)) and (expected == "a Tensor" or not is_ours):
            found = repr(value) if expected == "integers" else type(value).__name__
            raise wrong_type(f"{name}(): argument {key!r} must be {expected}, not {found}") from error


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
            if "argument" not in str(error):  # Python's own words for a bad call are clear
                blame_argument(construct, args, kwargs, error, cls.__name__)
            raise

    cls.__init__ = checked
