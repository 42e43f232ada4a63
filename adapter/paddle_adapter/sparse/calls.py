"""What the public sparse functions check first."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from paddle_adapter.core import Tensor, as_type, no_kernel, promote_types, unsupported, widen, wrong_type
from paddle_adapter.core.blame import SYMPTOMS, blame_argument
from paddle_adapter.core.dispatch import eagerly, interest, is_recording, respelled
from paddle_adapter.core.dtypes import DataType
from paddle_adapter.sparse.tensor import SparseTensor

F = TypeVar("F", bound=Callable[..., Any])


def refuse_recording(name: str) -> None:
    """A program cannot hold positions that depend on its inputs, and would take what was computed here for fixed."""
    if interest and is_recording():
        raise unsupported(
            f"This call of sparse.{name} runs only in dynamic mode. A static program or to_static can only multiply "
            "a sparse matrix by dense tensors, if it was made beforehand and is not an argument."
        )


def sparse_op(function: F) -> F:
    """Make a function public: it gets the clear errors of an op, and AMP leaves it alone."""
    name = function.__name__

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        if "input" in kwargs and function.__code__.co_varnames[0] == "x":
            kwargs = respelled(name, {"input": "x"}, kwargs)
        try:
            if not interest:
                return function(*args, **kwargs)
            refuse_recording(name)
            with eagerly():
                return function(*args, **kwargs)
        except SYMPTOMS as error:
            blame_argument(function, args, kwargs, error)
            raise

    return cast(F, call)


def _described(x: Any) -> str:
    if isinstance(x, SparseTensor):
        return "a CSR tensor" if x.is_sparse_csr() else "a COO tensor"
    return "a dense tensor" if isinstance(x, Tensor) else type(x).__name__


def sparse(name: str, x: Any, layout: str = "") -> SparseTensor:
    """`x`, which must be sparse, and if `layout` is given, "COO" or "CSR"."""
    if not isinstance(x, SparseTensor) or (layout and (layout == "CSR") != x._pattern.is_csr):
        refuse_recording(name)  # where a sparse argument has become a placeholder
        raise wrong_type(f"{name} needs a {layout or 'sparse'} tensor, not {_described(x)}")
    return x


def check_same_layout(name: str, x: SparseTensor, y: SparseTensor) -> None:
    if x._pattern.is_csr != y._pattern.is_csr:
        raise wrong_type(f"{name} needs operands of one layout, but got {_described(x)} and {_described(y)}")


def widened(name: str, *operands: Tensor) -> tuple[DataType, list[Tensor]]:
    """The dtype of a product of these floats, and each in the dtype in which to compute it."""
    dtype = operands[0].dtype
    for x in operands:
        if x.dtype.kind != "f":
            raise no_kernel(f"sparse.{name}", x.dtype)
        dtype = dtype if x.dtype is dtype else promote_types(dtype, x.dtype)
    return dtype, [widen(x) if dtype.is_half else as_type(x, dtype) for x in operands]
