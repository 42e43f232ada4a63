"""Pieces that the templates of primitives share. See `paddle_backends.specialise`."""

import textwrap
from functools import partial
from typing import Any, NoReturn

from paddle_adapter.core.dtypes import dtype_of
from paddle_adapter.core.graph import grad_enabled
from paddle_adapter.core.tensor import Tensor, mixed_backends, new, wrap
from paddle_backends import Backend
from paddle_backends.specialise import Parameters


def _refuse_mixed(name: str, first: Backend, second: Backend) -> NoReturn:
    raise mixed_backends(name, first, second)


def _as_arrays(b: Backend, result: Any) -> Any:
    return list(map(b.as_array, result)) if isinstance(result, (tuple, list)) else b.as_array(result)


TENSOR_SCOPE: dict[str, Any] = {
    "_as_arrays": _as_arrays,
    "_dtype_of": dtype_of,
    "_Tensor": Tensor,
    "_new": new,
    "_partial": partial,
    "_wrap": wrap,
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
    _out = _new(_Tensor)
    _out._array = _result
    _out._backend = _b
    _out._node = None
    _out.stop_gradient = True
    {f"_out.dtype = {dtype}" if dtype else look_up}"""


def new_tensors() -> str:
    """Like `new_tensor`, where `_result` may also be a scalar or several arrays."""
    return f"""\
    if _result.__class__ is not _b.array_type and (_result := _as_arrays(_b, _result)).__class__ is list:
        _out = tuple(map(_partial(_wrap, _b), _result))
    else:
{textwrap.indent(new_tensor(), "    ")}"""


def input_checks(parameters: Parameters) -> str:
    """The lines of a template that find the inputs' backend `_b`, and whether any is `_tracked`."""
    first, others = parameters.first, parameters.positional[1:]
    check = "if {0} is not None and ({0}._backend is not _b or not {0}.stop_gradient):"
    meet = "_tracked = {0}._backend is _b or _refuse_mixed(_name, _b, {0}._backend)"
    lines = [f"_b = {first}._backend", f"_tracked = not {first}.stop_gradient"]
    lines += [f"{check} {meet}".format(name) for name in others]
    if parameters.variadic:
        lines += [f"for _each in {parameters.variadic}:", f"    {check} {meet}".format("_each")]
    return "\n".join(f"    {line}" for line in lines)


def each_input(parameters: Parameters, expression: str) -> str:
    """`expression` for every input in turn, joined by commas."""
    variadic = [f"*[{expression.format('_each')} for _each in {parameters.variadic}]"] if parameters.variadic else []
    return ", ".join([*map(expression.format, parameters.positional), *variadic])


def input_arrays(parameters: Parameters) -> str:
    return each_input(parameters, "None if {0} is None else {0}._array")
