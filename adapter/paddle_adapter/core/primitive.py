"""Primitives: a forward on arrays, with gradient rules in Tensor ops beside it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any
from weakref import ref

from paddle_adapter.core.dtypes import DataType, native
from paddle_adapter.core.errors import EnforceNotMet
from paddle_adapter.core.rules import Rule, recorder
from paddle_adapter.core.templates import TENSOR_SCOPE, input_arrays, input_checks, new_tensor, new_tensors
from paddle_adapter.core.tensor import Tensor, shared_storage
from paddle_backends import Array, Backend
from paddle_backends.specialise import Parameters, Template, specialised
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
        name = forward.__name__.strip("_")

        def template() -> Template:
            parameters = Parameters(forward, skip=1)
            inputs, first = ", ".join(parameters.inputs), parameters.first
            function = f"_widened({first}.dtype) if {first}.dtype.is_half else _forward" if wide else "_forward"
            source = f"""\
def call({parameters.declared}):
{input_checks(parameters)}
    try:
        _result = (_scope := _b.scope)().run({function}, _b, {input_arrays(parameters)}, {parameters.passed_keywords})
    except Exception as _error:
        raise _explain(_name, _error, ({inputs},)) from _error
{new_tensors()}
    if {bool(each or joint)} and _tracked and _grad_enabled():
        _record(_out, ({inputs},), {parameters.keyword_dict})
    return _out
"""
            record, widened = recorder(name, parameters.inputs, each, joint), partial(_in_float32, forward)
            scope = {"_forward": forward, "_widened": widened, "_record": record}
            return Template(source, parameters, TENSOR_SCOPE | scope | {"_explain": explain})

        return specialised(name, template)

    return decorate


def view(rule: Rule) -> Callable[[Callable[..., Array]], Callable[..., Tensor]]:
    """Like `primitive`, for a forward of one input whose result shares that input's memory."""

    def decorate(forward: Callable[..., Array]) -> Callable[..., Tensor]:
        name = forward.__name__.strip("_")

        def template() -> Template:
            parameters = Parameters(forward, skip=1)
            (x,) = parameters.positional
            source = f"""\
def call({parameters.declared}):
    _b = {x}._backend
    try:
        _result = _forward(_b, {x}._array, {parameters.passed_keywords})
    except Exception as _error:
        raise _explain(_name, _error, ({x},)) from _error
{new_tensor()}
    if not _b.strided_views:
        _out._array = _b.copy(_result)
    else:
        _storage = {x}._storage
        if _storage is None or _storage.views is None:
            _storage = _shared_storage({x})
        _out._storage = _storage
        if _grad_enabled():
            _out._origin = {x}, _itself, {parameters.keyword_dict}
            _storage.views.append(_ref(_out))
            if len(_storage.views) > _storage.sweep_at:
                _storage.sweep()
    if not {x}.stop_gradient and _grad_enabled():
        _record(_out, ({x},), {parameters.keyword_dict})
    return _out
"""
            record = recorder(name, parameters.inputs, (rule,))
            scope = {"_forward": forward, "_record": record, "_shared_storage": shared_storage, "_ref": ref}
            return Template(source, parameters, TENSOR_SCOPE | scope | {"_explain": explain})

        return specialised(name, template)

    return decorate
