"""Primitives: a forward on arrays, with gradient rules in Tensor ops beside it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias
from weakref import ref

from paddle_adapter.core.blame import is_out_of_memory
from paddle_adapter.core.dtypes import DataType, native
from paddle_adapter.core.errors import EnforceNotMet
from paddle_adapter.core.rules import Rule, recorder
from paddle_adapter.core.templates import TENSOR_SCOPE, input_arrays, input_checks, new_tensor, new_tensors
from paddle_adapter.core.tensor import Tensor, UnlinkedStorage, shared_storage
from paddle_backends import Array, Backend
from paddle_backends.extras.halves import is_huge
from paddle_backends.specialise import Parameters, Template, specialised
from paddle_backends.unknown import NeedsValue

Wide: TypeAlias = bool | Callable[..., Array]


def explain(name: str, error: Exception, inputs: Sequence[Any]) -> Exception:
    """Paddle's exception for one that an array library raised. Ours, which have a tag, pass unchanged."""
    text = str(error)
    if isinstance(error, NeedsValue | EnforceNotMet) or (text[:1] == "(" and text[1:2].isupper()):
        return error
    if is_out_of_memory(error):
        return MemoryError(f"(ResourceExhausted) {name}: {text}")
    shown = ", ".join(f"{x.dtype.label}{list(x._shape)}" for x in inputs if isinstance(x, Tensor))
    if isinstance(error, IndexError):
        return IndexError(f"(OutOfRange) {name} of {shown}: {text}")
    return ValueError(f"(InvalidArgument) {name} of {shown}: {text}")


def _in_float32(forward: Callable[..., Any], count: int | None, wide: Wide, half: DataType) -> Callable[..., Any]:
    """`forward`, with its first `count` arguments widened."""

    def widened(b: Backend, *arguments: Any, **attrs: Any) -> Any:
        def narrow(array: Array) -> Array:
            return b.xp.astype(array, native(b, half)) if array.dtype == b.xp.float32 else array

        if callable(wide) and is_huge(b, arguments[0]):
            return wide(b, *arguments, **attrs)
        arrays = [None if a is None else b.widen(a) for a in arguments[:count]]
        result = forward(b, *arrays, *arguments[len(arrays) :], **attrs)
        return tuple(map(narrow, result)) if isinstance(result, tuple | list) else narrow(result)

    return widened


def _call_of_forward(forward: Any, parameters: Parameters, shielded: bool, wide: Wide) -> tuple[str, dict[str, Any]]:
    """The statement of a template that gives `_result`, and its globals."""
    run = "(_scope := _b.scope)().run({}, {})" if shielded else "{}({})"
    arrays, dtype = input_arrays(parameters), f"{parameters.first}.dtype"
    function = f"(_widened({dtype}) if {dtype}.is_half else _forward)" if wide else "_forward"
    count = None if parameters.variadic else len(parameters.positional)
    scope = {"_forward": forward, "_widened": partial(_in_float32, forward, count, wide)}
    if not hasattr(forward, "default"):
        return "_result = " + run.format(function, f"_b, {arrays}, {parameters.passed_keywords}"), scope
    # An extra: call the backend's own function from here, which saves two frames.
    arguments = ", ".join([arrays.replace("*", ""), *parameters.keywords])
    declines = f"(_result := {run.format('_own', arguments)}) is NotImplemented"
    condition = f"{f'{dtype}.is_half or ' * bool(wide)}(_own := _b.extras.get(_extra)) is None or {declines}"
    statement = f"if {condition}: _result = {run.format(function, f'_b, {arguments}')}"
    return statement, scope | {"_forward": forward.default, "_extra": forward.__name__}


def primitive(
    *each: Rule | None, joint: Rule | None = None, wide: Wide = False, shielded: bool = True, inputs: Sequence[str] = ()
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Turn `forward(backend, *arrays, **attributes)` into a function of tensors and attributes.

    Inputs come first (any but the first may be None), then attributes by name or position. The forward gives an
    array or a tuple of them, in memory of their own. With `wide`, half types reach it as float32 and its
    float32 results are rounded back; if `wide` is a function, that takes huge ones as they are. See `rules` for
    how to write the gradient. A forward that only moves or picks elements need not be `shielded` from the host
    program's settings by the backend's `scope`.

    An extra can be the forward as it stands: `inputs` then names its first parameters, where `*xs` is one
    list of arrays, and the others become the attributes.
    """

    def decorate(forward: Callable[..., Any]) -> Callable[..., Any]:
        name = forward.__name__.strip("_")

        def template() -> Template:
            parameters = Parameters(forward, 1, inputs).loosened()
            tensors = ", ".join(parameters.inputs)
            call, scope = _call_of_forward(forward, parameters, shielded, wide)
            source = f"""\
def call({parameters.declared}):
{input_checks(parameters)}
    try:
        {call}
    except Exception as _error:
        raise _explain(_name, _error, ({tensors},)) from _error
{new_tensors()}
    if {bool(each or joint)} and _tracked and _grad_enabled():
        _record(_out, ({tensors},), {parameters.keyword_dict})
    return _out
"""
            scope["_record"] = recorder(name, parameters.inputs, each, joint)
            return Template(source, parameters, TENSOR_SCOPE | scope | {"_explain": explain})

        return specialised(name, template)

    return decorate


def view(
    rule: Rule, inputs: Sequence[str] = (), linked: bool = True
) -> Callable[[Callable[..., Array]], Callable[..., Tensor]]:
    """Like `primitive`, for a forward of one input whose result shares that input's memory.

    Without `linked`, only the version is shared and the input keeps its layout: users must not hold both.
    """

    def decorate(forward: Callable[..., Array]) -> Callable[..., Tensor]:
        name = forward.__name__.strip("_")

        def template() -> Template:
            parameters = Parameters(forward, 1, inputs).loosened()
            (x,) = parameters.positional
            call, scope = _call_of_forward(forward, parameters, False, False)
            source = f"""\
def call({parameters.declared}):
    _b = {x}._backend
    _storage = {x}._storage
    if not {linked}:
        _storage = _Unlinked({x})
    elif _b.strided_views and (_storage is None or (_views := _storage.views) is None):
        _views = (_storage := _shared_storage({x})).views
    try:
        {call}
    except Exception as _error:
        raise _explain(_name, _error, ({x},)) from _error
{new_tensor()}
    if not _b.strided_views:
        _out._array = _b.copy(_result)
    else:
        _out._storage = _storage
        if {linked} and _grad_enabled():
            _out._origin = {x}, _itself, {", ".join(parameters.keywords)}
            _views.append(_ref(_out))
            if len(_views) > _storage.sweep_at:
                _storage.sweep()
    if not {x}.stop_gradient and _grad_enabled():
        _record(_out, ({x},), {parameters.keyword_dict})
    return _out
"""
            record = recorder(name, parameters.inputs, (rule,))
            scope |= {"_record": record, "_shared_storage": shared_storage, "_Unlinked": UnlinkedStorage, "_ref": ref}
            return Template(source, parameters, TENSOR_SCOPE | scope | {"_explain": explain})

        return specialised(name, template)

    return decorate
