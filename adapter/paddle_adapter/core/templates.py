"""Pieces that the templates of primitives share. See `paddle_backends.specialise`."""

from typing import NoReturn

from paddle_adapter.core.graph import grad_enabled
from paddle_adapter.core.tensor import Tensor, mixed_backends, new, wrap
from paddle_backends import Backend
from paddle_backends.specialise import Parameters


def _refuse_mixed(name: str, first: Backend, second: Backend) -> NoReturn:
    raise mixed_backends(name, first, second)


TENSOR_SCOPE = {
    "_Tensor": Tensor,
    "_new": new,
    "_wrap": wrap,
    "_grad_enabled": grad_enabled,
    "_refuse_mixed": _refuse_mixed,
}


def new_tensor(array: str, dtype: str) -> str:
    """The lines of a template that do what `wrap` does, into `_out`, on the backend `_b`."""
    return f"""\
    _out = _new(_Tensor)
    _out._array = {array}
    _out._backend = _b
    _out.dtype = {dtype}
    _out._node = None
    _out.stop_gradient = True"""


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
