"""Nodes that call users' Python code, or print."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Mapping, Sequence
from functools import partial, wraps
from typing import Any

from paddle_adapter.core import (
    Backend,
    DataType,
    Tensor,
    constant,
    current_backend,
    invalid,
    may_match,
    to_host,
    wrong_type,
)
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.core.nests import leaves, listed, mapped
from paddle_adapter.graph.nodes import Node
from paddle_adapter.graph.own_gradients import with_own_gradient
from paddle_adapter.graph.printing import show_tensor
from paddle_adapter.graph.programs.mode import require_static_mode
from paddle_adapter.graph.programs.program import default_main_program
from paddle_adapter.graph.programs.recording import append
from paddle_adapter.graph.programs.value import AnyTensor, Value
from paddle_adapter.graph.trial import outline
from paddle_adapter.static.meta_tensor import MetaTensor, as_meta_tensor, as_shape_only


def _tensors(items: Any, what: str, kind: type = AnyTensor) -> list[Any]:
    if not all([isinstance(item, kind) for item in listed(items)]):
        raise wrong_type(f"{what} must be a tensor of the program or a list of them, but is {items!r}")
    return listed(items)


def _as_tensor(b: Backend, result: Any, dtype: DataType) -> Tensor:
    return constant(b, to_host(result) if isinstance(result, AnyTensor) else result, dtype)


def _check_results(name: str, results: Sequence[Any], declared: Sequence[Tensor]) -> None:
    if len(results) != len(declared):
        raise invalid(f"{name} returned {len(results)} results, but {len(declared)} were declared")
    for got, like in zip(results, declared):
        if got.dtype is not like.dtype or not may_match(like._shape, got._shape):
            shown = [f"{x.dtype.label}{list(x._shape)}" for x in (got, like)]
            raise invalid(f"{name} returned {shown[0]}, but {shown[1]} was declared")


def py_func(
    func: Callable[..., Any],
    x: Tensor | Sequence[Tensor] | None,
    out: Any,
    backward_func: Callable[..., Any] | None = None,
    skip_vars_in_backward_input: Tensor | Sequence[Tensor] | None = None,
) -> Any:
    """Have each run compute `out = func(*x)`, where `func` may return NumPy arrays.

    `backward_func` takes `x`, `out` (less the skipped ones) and the gradients of `out`, and gives those of `x`.
    """
    require_static_mode("py_func")
    inputs, outs = _tensors(x, "The x of py_func"), _tensors(out, "The out of py_func", Value)
    skipped = set(map(id, listed(skip_vars_in_backward_input)))
    if not skipped <= set(map(id, inputs + outs)):
        raise invalid("skip_vars_in_backward_input may hold only tensors of x and out")
    passed = [id(item) not in skipped for item in inputs + outs]
    declared = list(map(outline, outs))
    for like in declared:
        like.stop_gradient = backward_func is None

    def run(*tensors: Tensor) -> list[Tensor]:
        b, given = current_backend(), [constant(one._backend, to_host(one), one.dtype) for one in tensors]
        returned = func(*given)
        results = listed(returned) if declared else []
        if len(results) == len(declared):
            results = [_as_tensor(b, result, like.dtype) for result, like in zip(results, declared)]
        _check_results("The function of py_func", results, declared)

        def backward(*grads: Tensor) -> list[Tensor | None]:
            found = listed(backward_func(*itertools.compress([*given, *results], passed), *grads))  # type: ignore[misc]
            dtypes = itertools.cycle([one.dtype for one in tensors])
            return [None if grad is None else _as_tensor(b, grad, dtype) for grad, dtype in zip(found, dtypes)]

        return with_own_gradient("py_func", tensors, results, backward if backward_func else None)

    for target, value in zip(outs, append(Node("py_func", run, tuple(inputs), has_effect=not outs), declared)):
        value.name = target.name
        default_main_program().current_block().rebind(target, value._slot)
    return out


def Print(
    input: Tensor,
    first_n: int = -1,
    message: str | None = None,
    summarize: int = 20,
    print_tensor_name: bool = True,
    print_tensor_type: bool = True,
    print_tensor_shape: bool = True,
    print_tensor_layout: bool = True,
    print_tensor_lod: bool = True,
    print_phase: str = "both",
) -> Tensor:
    """`input`, printed in the first `first_n` runs (-1: all), with its first `summarize` values (-1: all).

    `print_phase` chooses its values ("forward"), its gradient ("backward") or "both".
    """
    require_static_mode("static.Print")
    if not isinstance(input, AnyTensor):
        raise wrong_type(f"Print takes a tensor, not {type(input).__name__}")
    if print_phase.lower() not in ("forward", "backward", "both"):
        raise invalid(f"print_phase is 'forward', 'backward' or 'both', not {print_phase!r}")
    name, counts = input.name, {"forward": itertools.count(), "backward": itertools.count()}

    def show(phase: str, x: Tensor) -> list[Tensor]:
        if print_phase.lower() in (phase, "both") and not 0 < first_n <= next(counts[phase]):
            label = f"{name}{'@GRAD' if phase == 'backward' else ''}" if print_tensor_name else None
            flags = print_tensor_type, print_tensor_shape, print_tensor_layout, print_tensor_lod
            show_tensor(x, label, message, summarize, *flags)
        return [x]

    def run(x: Tensor) -> Tensor:
        return with_own_gradient("print", [x], show("forward", x), partial(show, "backward"))[0]

    return append(Node("print", run, (input,), has_effect=True), outline(input))


def register_op(
    fn: Callable[..., Any] | None = None,
    /,
    *,
    name: str | None = None,
    infer_meta: Callable[..., Any] | None = None,
    input_names: Sequence[str] | None = None,
    output_names: Sequence[str] | None = None,
    inplace_map: Mapping[str, str] | None = None,
) -> Any:
    """Make `fn` one node of a program, whose results `infer_meta` describes from MetaTensors of its arguments.

    `inplace_map` names each input that `fn` writes to, with the output that it becomes.
    """
    if infer_meta is None or input_names is None or output_names is None:
        raise invalid("register_op needs infer_meta, input_names and output_names")

    def register(function: Callable[..., Any]) -> Callable[..., Any]:
        label = name or function.__name__

        @wraps(function)
        def call(*args: Any, **kwargs: Any) -> Any:
            if not is_recording():
                return function(*args, **kwargs)
            tensors = leaves((args, kwargs), AnyTensor)
            described = mapped(lambda x: as_meta_tensor(x) if isinstance(x, AnyTensor) else x, (args, kwargs))
            metas = listed(infer_meta(*described[0], **described[1]))
            if len(metas) != len(output_names) or not all([isinstance(meta, MetaTensor) for meta in metas]):
                raise invalid(f"The infer_meta of {label} must give a MetaTensor for each of {list(output_names)}")
            given = [item for item in (*args, *kwargs.values()) if leaves(item, AnyTensor)]
            if len(given) != len(input_names):
                raise AssertionError(f"{label} got {len(given)} tensors for the inputs {list(input_names)}")
            declared = list(map(as_shape_only, metas))
            for like in declared:
                like.stop_gradient = like.dtype.kind not in "fc" or all([x.stop_gradient for x in tensors])

            def run(args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[Tensor]:
                results = _tensors(function(*args, **kwargs), f"The result of {label}")
                _check_results(label, results, declared)
                return results

            targets = leaves([x for x, key in zip(given, input_names) if key in (inplace_map or ())], Tensor)
            written = {x: outline(x) for x in targets if isinstance(x, Value)}
            values = append(Node(label, run, (args, kwargs), has_effect=len(written) < len(targets)), declared, written)
            return values[0] if len(values) == 1 else values

        return call

    return register if fn is None else register(fn)
