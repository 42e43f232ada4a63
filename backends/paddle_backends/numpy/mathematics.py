"""NumPy's routes for the elementwise ops, scans and counts that the standard lacks."""

import numpy as np

from paddle_backends import bell
from paddle_backends.blocks import blocks
from paddle_backends.numpy import private
from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy.exponentials import QUICKEST
from paddle_backends.numpy.reductions import accumulate
from paddle_backends.numpy.threads import for_each
from paddle_backends.protocol import Array
from paddle_backends.quiet import quiet
from paddle_backends.thresholds import LARGE_PASS, SMALL, WORTH_A_POLYNOMIAL

NumpyBackend.routes.update(fmax=np.fmax, fmin=np.fmin, gcd=np.gcd, lcm=np.lcm)

# A minimax fit of atanh(erf(x)) / x in powers of x * x, highest first. In float32 erf is then within 3e-7 of its value.
_ERF_FIT = np.array(
    [1.41851932e-07, -5.66847029e-06, 8.76372931e-05, -0.000619784563, -0.000191830921, 0.102769056, 1.12837927],
    np.float32,
)


@NumpyBackend.native
@NumpyBackend.extra
def erf(x: Array, *, out: Array | None = None) -> Array:
    if x.size < WORTH_A_POLYNOMIAL or x.dtype != np.float32:
        values = bell.integral("erf", x, private.clip)
        return values if out is None else np.positive(values, out)
    squares = x * x
    total = squares * _ERF_FIT[0]
    for coefficient in _ERF_FIT[1:-1]:
        total += coefficient
        total *= squares
    total += _ERF_FIT[-1]
    total *= x
    return QUICKEST["tanh"](total, out=total if out is None else out)


@NumpyBackend.extra
def running_sum(x: Array, axis: int, reverse: bool) -> Array:
    return NotImplemented if reverse or x.size > SMALL else np.add.accumulate(x, axis, x.dtype)


@NumpyBackend.extra
def running(x: Array, axis: int, function: str) -> Array:
    return accumulate(getattr(np, function), x, axis, None)


@NumpyBackend.extra
def tally(bins: Array, weights: Array | None, length: int) -> Array:
    return np.bincount(bins, weights, length).astype(np.int64 if weights is None else weights.dtype, copy=False)


@NumpyBackend.extra
def combine_into(target: Array, operand: Array, function: str) -> None:
    ufunc = getattr(np, function)
    if target.size < LARGE_PASS or np.may_share_memory(target, operand):
        quiet().run(ufunc, target, operand, target)
    else:
        operands = np.broadcast_to(operand, target.shape)
        for_each(
            lambda block: ufunc(target[block], operands[block], target[block]), blocks(target.shape, LARGE_PASS // 2)
        )


@NumpyBackend.native
def affine(x: Array, *, factor: float, bias: float, out: Array | None = None) -> Array:
    return np.add(np.multiply(x, factor, out), bias, out)
