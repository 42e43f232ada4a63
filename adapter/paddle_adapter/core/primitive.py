"""Primitives: a forward on arrays, with gradient rules in Tensor ops beside it."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from typing import Any
from weakref import ref

from paddle_adapter.core.dtypes import DataType, native
from paddle_adapter.core.errors import EnforceNotMet
from paddle_adapter.core.graph import grad_enabled
from paddle_adapter.core.rules import Rule, Rules
from paddle_adapter.core.tensor import Tensor, mixed_backends, shared_storage, wrap
from paddle_backends import Array, Backend
from paddle_backends.unknown import NeedsValue


def explain(name: str, error: Exception, inputs: Sequence[Any]) -> Exception:
    """Paddle's exception for one that an array library raised. Ours, which have a tag, pass unchanged."""
    text = str(error)
    if isinstance(error, NeedsValue | EnforceNotMet) or (text[:1] == "(" and text[1:2].isupper()):
        return error
    if isinstance(error, MemoryError) or "can't allocate memory" in text or "out of memory" in text:
        return MemoryError(f"(ResourceExhausted) {name}: {text}")
    shown = ", ".join(f"{x.dtype.label}{list(x._shape)}" for x in inputs if isinstance(x, Tensor))
    if isinstance(error, IndexError):
        return IndexError(f"(OutOfRange) {name} of {shown}: {text}")
    return ValueError(f"(InvalidArgument) {name} of {shown}: {text}")


def _rules_of(forward: Callable[..., Any], each: Sequence[Rule | None], joint: Rule | None) -> Rules:
    code = forward.__code__
    inputs = list(code.co_varnames[1 : code.co_argcount])
    if code.co_flags & inspect.CO_VARARGS:
        inputs.append("*" + code.co_varnames[code.co_argcount + code.co_kwonlyargcount])
    return Rules(forward.__name__.strip("_"), inputs, each, joint, forward.__kwdefaults__)


def _in_float32(forward: Callable[..., Any], half: DataType) -> Callable[..., Any]:
    def widened(b: Backend, *arrays: Array, **attrs: Any) -> Any:
        def narrow(array: Array) -> Array:
            return b.xp.astype(array, native(b, half)) if array.dtype == b.xp.float32 else array

        result = forward(b, *[None if a is None else b.widen(a) for a in arrays], **attrs)
        return tuple(map(narrow, result)) if isinstance(result, tuple | list) else narrow(result)

    return widened


def primitive(
    *each: Rule | None, joint: Rule | None = None, wide: bool = False
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Turn `forward(backend, *arrays, **attributes)` into a function of tensors and attributes.

    Inputs are positional (any but the first may be None) and attributes are keywords. The forward gives an
    array or a tuple of them, in memory of their own. With `wide`, half types reach it as float32 and its
    float32 results are rounded back. See `rules` for how to write the gradient.
    """

    def decorate(forward: Callable[..., Any]) -> Callable[..., Any]:
        rules = _rules_of(forward, each, joint)
        differentiable = bool(each or joint)

        def call(x: Tensor, /, *others: Tensor | None, **attrs: Any) -> Any:
            b = x._backend
            tracked = not x.stop_gradient
            arrays = [x._array]
            for other in others:
                if other is None:
                    arrays.append(None)
                    continue
                if other._backend is not b:
                    raise mixed_backends(rules.name, b, other._backend)
                arrays.append(other._array)
                if not other.stop_gradient:
                    tracked = True
            function = _in_float32(forward, x.dtype) if wide and x.dtype.is_half else forward
            try:
                result = b.scope().run(function, b, *arrays, **attrs)
            except Exception as error:
                raise explain(rules.name, error, (x, *others)) from error
            out: Any
            if isinstance(result, (tuple, list)):
                out = tuple([wrap(b, b.as_array(part)) for part in result])
            else:
                out = wrap(b, b.as_array(result))
            if tracked and differentiable and grad_enabled():
                rules.record(out, (x, *others), attrs)
            return out

        return call

    return decorate


def view(rule: Rule) -> Callable[[Callable[..., Array]], Callable[..., Tensor]]:
    """Like `primitive`, for a forward of one input whose result shares that input's memory."""

    def decorate(forward: Callable[..., Array]) -> Callable[..., Tensor]:
        rules = _rules_of(forward, (rule,), None)

        def call(x: Tensor, /, **attrs: Any) -> Tensor:
            b = x._backend
            try:
                array = forward(b, x._array, **attrs)
            except Exception as error:
                raise explain(rules.name, error, (x,)) from error
            if b.strided_views:
                out = wrap(b, array)
                storage = out._storage = shared_storage(x)
                if not grad_enabled():
                    return out
                out._origin = (x, call, attrs)
                views: Any = storage.views
                views[ref(out, views.pop)] = None
            else:
                out = wrap(b, b.copy(array))
            if not x.stop_gradient and grad_enabled():
                rules.record(out, (x,), attrs)
            return out

        return call

    return decorate
