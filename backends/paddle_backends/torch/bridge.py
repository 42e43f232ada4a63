"""Turning any differentiable torch function into a kernel."""

from collections.abc import Callable, Sequence
from functools import partial, wraps
from typing import Any

from paddle_backends.protocol import Array, Kernel, Wanted
from paddle_backends.torch import private


def _leaf(array: Array | None, wanted: bool) -> Array | None:
    if array is None:
        return None
    # `.data` has a version counter of its own, so that only ours decides what may be overwritten.
    return (array.clone() if array.is_inference() else array.data).requires_grad_(wanted)


def bridged(function: Callable[..., Any], is_linear: bool = False) -> Kernel:
    """The kernel for `function(*arrays, **attributes)`, which gives a tensor, a tuple, or NotImplemented.

    If it `is_linear` in its first array, the pullback keeps that one only for the gradients of the others.
    """

    @wraps(function)
    def kernel(wanted: Wanted, *arrays: Array | None, **attrs: Any) -> Any:
        if wanted is None:
            result = function(*arrays, **attrs)
            return NotImplemented if result is NotImplemented or result is None else (result, None)
        with private.inference_mode(False):  # this also turns gradients on
            leaves = list(map(_leaf, arrays, wanted))
            result = function(*leaves, **attrs)
        if result is NotImplemented or result is None:
            return NotImplemented
        if is_linear and not any(wanted[1:]):
            first: Array = leaves[0]
            with private.inference_mode(False):
                first.data = first.new_zeros(()).expand(first.shape)  # torch's graph saved this very tensor
        outputs = result if isinstance(result, tuple) else (result,)

        def pullback(*grads: Array) -> Sequence[Array | None]:
            live = [(output, grad) for output, grad in zip(outputs, grads) if output.requires_grad]
            sources = tuple(leaf for leaf, want in zip(leaves, wanted) if want)
            roots, seeds = zip(*live)
            found = iter(private.run_backward(roots, seeds, True, False, sources, True, accumulate_grad=False))
            return [next(found) if want else None for want in wanted]

        plain = tuple(output.data for output in outputs)
        return (plain if isinstance(result, tuple) else plain[0]), pullback

    return kernel


bridged_linear = partial(bridged, is_linear=True)
