"""Pieces that the templates of primitives share. See `paddle_backends.specialise`."""

import textwrap
from typing import Any, NoReturn

from paddle_adapter.core.dtypes import dtype_of
from paddle_adapter.core.graph import grad_enabled
from paddle_adapter.core.tensor import Tensor, blanks, mixed_backends, wrap
from paddle_backends import Backend
from paddle_backends.specialise import Parameters

_ARRAY = "None if {0} is None else {0}._array"


def _refuse_mixed(name: str, first: Backend, second: Backend) -> NoReturn:
    raise mixed_backends(name, first, second)


def _as_tensors(b: Backend, result: Any) -> Any:
    if type(result) is not tuple and not isinstance(result, (list, tuple)):
        return wrap(b, b.as_array(result))
    tensors = []
    for part in result:
        tensors.append(wrap(b, part if part.__class__ is b.array_type else b.as_array(part)))
    return tuple(tensors)


TENSOR_SCOPE: dict[str, Any] = {
    "_as_tensors": _as_tensors,
    "_dtype_of": dtype_of,
    "_Tensor": Tensor,
    "_blanks": blanks,
    "_grad_enabled": grad_enabled,
    "_refuse_mixed": _refuse_mixed,
}


def new_tensor(dtype: str = "") -> str:
    """The lines of a template that do what `wrap` does, from the array `_result` of `_b` into `_out`."""
    look_up = """try:
        _out.dtype = _b.known_dtypes[_result.dtype]
    except KeyError:
        _out.dtype = _dtype_of(_b, _result.dtype)"""
    return f"""\
    _out = next(_blanks)
    _out._array = _result
    _out._backend = _b
    _out._node = _out._storage = None
    _out.stop_gradient = True
    {f"_out.dtype = {dtype}" if dtype else look_up}"""


def new_tensors() -> str:
    """Like `new_tensor`, where `_result` may also be a scalar or several arrays."""
    return f"""\
    if _result.__class__ is not _b.array_type:
        _out = _as_tensors(_b, _result)
    else:
{textwrap.indent(new_tensor(), "    ")}"""


def input_checks(parameters: Parameters) -> str:
    """The lines of a template that find the inputs' backend `_b`, and whether any is `_tracked`.

    They also list the `_arrays` of variadic inputs.
    """
    first, others = parameters.first, parameters.positional[1:]
    check = "if {0} is not None and ({0}._backend is not _b or not {0}.stop_gradient):"
    meet = "_tracked = {0}._backend is _b or _refuse_mixed(_name, _b, {0}._backend)"
    lines = [f"_b = {first}._backend", f"_tracked = not {first}.stop_gradient"]
    lines += [f"{check} {meet}".format(name) for name in others]
    if parameters.variadic:
        lines += ["_arrays = []", f"for _each in {parameters.variadic}:", f"    {check} {meet}".format("_each")]
        lines += [f"    _arrays.append({_ARRAY.format('_each')})"]
    return "\n".join(f"    {line}" for line in lines)


def each_input(parameters: Parameters, expression: str) -> str:
    """`expression` for every input in turn, joined by commas."""
    variadic = [f"*[{expression.format('_each')} for _each in {parameters.variadic}]"] if parameters.variadic else []
    return ", ".join([*map(expression.format, parameters.positional), *variadic])


def input_arrays(parameters: Parameters) -> str:
    arrays = [_ARRAY.format(name) if at else f"{name}._array" for at, name in enumerate(parameters.positional)]
    return ", ".join([*arrays, "*_arrays"] if parameters.variadic else arrays)
