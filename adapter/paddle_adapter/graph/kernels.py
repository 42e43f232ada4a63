"""A fused primitive and its pullback, on bare arrays."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from paddle_adapter.core import Array, Backend, DataType, Tensor, full_on, wrap
from paddle_adapter.core.backward import fitted, run_backward
from paddle_adapter.core.fused import Fused
from paddle_adapter.core.nests import listed
from paddle_adapter.core.tape import grad_mode
from paddle_adapter.core.tensor import Storage
from paddle_backends import Pullback, Wanted


def run_kernel(fused: Fused, b: Backend, wanted: Wanted, /, *arrays: Array, **attrs: Any) -> Sequence[Any]:
    """Each result, and then the pullback."""
    kernel = b.routes.get(fused.name)
    answer = kernel and b.scope().run(kernel, wanted, *arrays, **attrs)
    if answer is NotImplemented or answer is None:
        return _run_portable(fused, b, wanted or [False] * len(arrays), arrays, attrs)
    return answer if answer[0].__class__ is b.array_type else (*map(b.as_array, listed(answer[0])), answer[1])


def _run_portable(fused: Fused, b: Backend, wanted: Sequence[bool], arrays: Any, attrs: Any) -> Sequence[Any]:
    """The portable form as a kernel, with a tape of its own."""
    borrowed = Storage()
    borrowed.is_shared = True
    inputs: list[Any] = [None if array is None else wrap(b, array) for array in arrays]
    for x, want in zip(inputs, wanted):
        if x is not None:
            x._storage, x.stop_gradient = borrowed, not want
    mode = grad_mode.set(any(wanted))
    try:
        results = listed(fused.portable(*inputs, **attrs))
    finally:
        grad_mode.reset(mode)

    def pullback(*grads: Array) -> list[Array | None]:
        seeds, sources = [wrap(b, grad) for grad in grads], [x for x, want in zip(inputs, wanted) if want]
        found = iter(run_backward(results[: len(seeds)], seeds, sources, retain_graph=True))
        return [grad._array if want and (grad := next(found)) is not None else None for want in wanted]

    def in_own_memory(x: Tensor) -> Array:
        is_borrowed = getattr(x._storage, "source", x._storage) is borrowed or any([x._array is a for a in arrays])
        return b.copy(x._array) if is_borrowed else x._array

    return *map(in_own_memory, results), pullback if any(wanted) else None


def run_pullback(
    b: Backend, layouts: Sequence[tuple[int, tuple[int, ...], DataType]], pullback: Pullback, *grads: Array
) -> list[Array]:
    """The gradient of each input whose position, shape and dtype are in `layouts`."""
    parts, found = b.scope().run(pullback, *grads), []
    for at, shape, dtype in layouts:
        part: Any = parts[at]
        if part is None:
            part = full_on(b, shape, 0, dtype)._array
        elif part.shape != shape or b.known_dtypes.get(part.dtype) is not dtype or not shape:
            part = fitted(wrap(b, b.as_array(part)), shape, dtype)._array
        found.append(part)
    return found
