"""Tensor's operators, and its methods from math, logic and statistics."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np

from paddle_adapter.core import Tensor, Unknown, op
from paddle_adapter.core.elementwise import plus
from paddle_adapter.core.tensor import TensorData
from paddle_adapter.tensor import logic, math, stat
from paddle_adapter.tensor.logic import boolean, comparison
from paddle_adapter.tensor.math.arithmetic import minus, negated, times
from paddle_adapter.tensor.math.division import floored_quotient, modulo, over
from paddle_adapter.tensor.math.powers import power
from paddle_adapter.tensor.softmax import softmax

Operator = Callable[[Any, Any], Tensor]


def _operator(name: str, function: Callable[..., Tensor]) -> Operator:
    """An operator, under the name of the op that it stands for."""
    intercepted = op(name=name)(lambda x, y: function(x, y))
    primitive = getattr(function, "primitive", None)
    return intercepted if primitive is None else wraps(intercepted)(primitive.entry(intercepted))


def _operators(name: str, function: Callable[..., Tensor]) -> tuple[Operator, Operator]:
    """An operator and its reflection."""
    return _operator(name, function), _operator(name, lambda x, y: function(y, x))


_equal, _not_equal = _operator("equal", comparison.equals), _operator("not_equal", comparison.differs)
_COMPARABLE = (TensorData, int, float, complex, np.ndarray, np.generic, Unknown)


class ArithmeticMethods:
    # With no __iadd__ and the like, `x += y` rebinds `x`, as in Paddle.
    __add__, __radd__ = _operators("add", plus)
    __sub__, __rsub__ = _operators("subtract", minus)
    __mul__, __rmul__ = _operators("multiply", times)
    __truediv__, __rtruediv__ = _operators("divide", over)
    __div__, __rdiv__ = __truediv__, __rtruediv__
    __floordiv__, __rfloordiv__ = _operators("floor_divide", floored_quotient)
    __mod__, __rmod__ = _operators("remainder", modulo)
    __pow__, __rpow__ = _operators("pow", power)
    __and__, __rand__ = _operators("bitwise_and", boolean.both)
    __or__, __ror__ = _operators("bitwise_or", boolean.either)
    __xor__, __rxor__ = _operators("bitwise_xor", boolean.just_one)
    __lshift__, __rlshift__ = _operators("bitwise_left_shift", boolean.shifted_left)
    __rshift__, __rrshift__ = _operators("bitwise_right_shift", boolean.shifted_right)
    __lt__ = _operator("less_than", comparison.below)
    __le__ = _operator("less_equal", comparison.at_most)
    __gt__ = _operator("greater_than", comparison.above)
    __ge__ = _operator("greater_equal", comparison.at_least)
    __neg__ = op(name="neg")(lambda x: negated(x))
    __invert__ = op(name="bitwise_not")(lambda x: boolean.inverted(x))
    __pos__, __abs__ = math.positive, math.abs

    def __eq__(self: Any, other: Any) -> Any:
        return _equal(self, other) if isinstance(other, _COMPARABLE) else NotImplemented

    def __ne__(self: Any, other: Any) -> Any:
        return _not_equal(self, other) if isinstance(other, _COMPARABLE) else NotImplemented

    abs, abs_ = math.abs, math.abs_
    acos, acos_ = math.acos, math.acos_
    acosh, acosh_ = math.acosh, math.acosh_
    add, add_ = math.add, math.add_
    add_n = math.add_n
    all = math.all
    amax = math.amax
    amin = math.amin
    angle = math.angle
    any = math.any
    asin, asin_ = math.asin, math.asin_
    asinh, asinh_ = math.asinh, math.asinh_
    atan, atan_ = math.atan, math.atan_
    atan2 = math.atan2
    atanh, atanh_ = math.atanh, math.atanh_
    ceil, ceil_ = math.ceil, math.ceil_
    clamp, clamp_ = math.clamp, math.clamp_
    clip, clip_ = math.clip, math.clip_
    conj = math.conj
    copysign, copysign_ = math.copysign, math.copysign_
    cos, cos_ = math.cos, math.cos_
    cosh, cosh_ = math.cosh, math.cosh_
    count_nonzero = math.count_nonzero
    cummax = math.cummax
    cummin = math.cummin
    cumprod, cumprod_ = math.cumprod, math.cumprod_
    cumsum, cumsum_ = math.cumsum, math.cumsum_
    cumulative_trapezoid = math.cumulative_trapezoid
    deg2rad = math.deg2rad
    diff = math.diff
    digamma, digamma_ = math.digamma, math.digamma_
    div, div_ = math.div, math.div_
    divide, divide_ = math.divide, math.divide_
    erf = math.erf
    erfinv, erfinv_ = math.erfinv, math.erfinv_
    exp, exp_ = math.exp, math.exp_
    expm1 = math.expm1
    floor, floor_ = math.floor, math.floor_
    floor_divide, floor_divide_ = math.floor_divide, math.floor_divide_
    floor_mod, floor_mod_ = math.floor_mod, math.floor_mod_
    fmax = math.fmax
    fmin = math.fmin
    frac, frac_ = math.frac, math.frac_
    frexp = math.frexp
    gammainc, gammainc_ = math.gammainc, math.gammainc_
    gammaincc, gammaincc_ = math.gammaincc, math.gammaincc_
    gammaln, gammaln_ = math.gammaln, math.gammaln_
    gcd, gcd_ = math.gcd, math.gcd_
    heaviside = math.heaviside
    hypot, hypot_ = math.hypot, math.hypot_
    i0, i0_ = math.i0, math.i0_
    i0e = math.i0e
    i1 = math.i1
    i1e = math.i1e
    imag = math.imag
    increment = math.increment
    lcm, lcm_ = math.lcm, math.lcm_
    ldexp, ldexp_ = math.ldexp, math.ldexp_
    lerp, lerp_ = math.lerp, math.lerp_
    lgamma, lgamma_ = math.lgamma, math.lgamma_
    log, log_ = math.log, math.log_
    log10, log10_ = math.log10, math.log10_
    log1p, log1p_ = math.log1p, math.log1p_
    log2, log2_ = math.log2, math.log2_
    logaddexp = math.logaddexp
    logcumsumexp = math.logcumsumexp
    logit, logit_ = math.logit, math.logit_
    logsumexp = math.logsumexp
    max = math.max
    maximum = math.maximum
    min = math.min
    minimum = math.minimum
    mod, mod_ = math.mod, math.mod_
    mul, mul_ = math.mul, math.mul_
    multigammaln, multigammaln_ = math.multigammaln, math.multigammaln_
    multiply, multiply_ = math.multiply, math.multiply_
    nan_to_num, nan_to_num_ = math.nan_to_num, math.nan_to_num_
    nansum = math.nansum
    neg, neg_ = math.neg, math.neg_
    negative = math.negative
    nextafter = math.nextafter
    polar = math.polar
    polygamma, polygamma_ = math.polygamma, math.polygamma_
    pow, pow_ = math.pow, math.pow_
    prod = math.prod
    rad2deg = math.rad2deg
    real = math.real
    reciprocal, reciprocal_ = math.reciprocal, math.reciprocal_
    reduce_as = math.reduce_as
    remainder, remainder_ = math.remainder, math.remainder_
    renorm, renorm_ = math.renorm, math.renorm_
    round, round_ = math.round, math.round_
    rsqrt, rsqrt_ = math.rsqrt, math.rsqrt_
    scale, scale_ = math.scale, math.scale_
    sgn = math.sgn
    sigmoid, sigmoid_ = math.sigmoid, math.sigmoid_
    sign = math.sign
    signbit = math.signbit
    sin, sin_ = math.sin, math.sin_
    sinc, sinc_ = math.sinc, math.sinc_
    sinh, sinh_ = math.sinh, math.sinh_
    sqrt, sqrt_ = math.sqrt, math.sqrt_
    square, square_ = math.square, math.square_
    stanh = math.stanh
    sub, sub_ = math.sub, math.sub_
    subtract, subtract_ = math.subtract, math.subtract_
    sum = math.sum
    tan, tan_ = math.tan, math.tan_
    tanh, tanh_ = math.tanh, math.tanh_
    trapezoid = math.trapezoid
    true_divide = math.true_divide
    trunc, trunc_ = math.trunc, math.trunc_
    vander = math.vander

    allclose = logic.allclose
    bitwise_and, bitwise_and_ = logic.bitwise_and, logic.bitwise_and_
    bitwise_invert, bitwise_invert_ = logic.bitwise_invert, logic.bitwise_invert_
    bitwise_left_shift, bitwise_left_shift_ = logic.bitwise_left_shift, logic.bitwise_left_shift_
    bitwise_not, bitwise_not_ = logic.bitwise_not, logic.bitwise_not_
    bitwise_or, bitwise_or_ = logic.bitwise_or, logic.bitwise_or_
    bitwise_right_shift, bitwise_right_shift_ = logic.bitwise_right_shift, logic.bitwise_right_shift_
    bitwise_xor, bitwise_xor_ = logic.bitwise_xor, logic.bitwise_xor_
    eq = logic.eq
    equal, equal_ = logic.equal, logic.equal_
    equal_all = logic.equal_all
    ge = logic.ge
    greater = logic.greater
    greater_equal, greater_equal_ = logic.greater_equal, logic.greater_equal_
    greater_than, greater_than_ = logic.greater_than, logic.greater_than_
    gt = logic.gt
    isclose = logic.isclose
    isfinite = logic.isfinite
    isinf = logic.isinf
    isnan = logic.isnan
    isneginf = logic.isneginf
    isposinf = logic.isposinf
    isreal = logic.isreal
    le = logic.le
    less, less_ = logic.less, logic.less_
    less_equal, less_equal_ = logic.less_equal, logic.less_equal_
    less_than, less_than_ = logic.less_than, logic.less_than_
    logical_and, logical_and_ = logic.logical_and, logic.logical_and_
    logical_not, logical_not_ = logic.logical_not, logic.logical_not_
    logical_or, logical_or_ = logic.logical_or, logic.logical_or_
    logical_xor, logical_xor_ = logic.logical_xor, logic.logical_xor_
    lt = logic.lt
    ne = logic.ne
    not_equal, not_equal_ = logic.not_equal, logic.not_equal_

    bincount = stat.bincount
    histogram = stat.histogram
    histogram_bin_edges = stat.histogram_bin_edges
    histogramdd = stat.histogramdd
    mean = stat.mean
    median = stat.median
    nanmean = stat.nanmean
    nanmedian = stat.nanmedian
    nanquantile = stat.nanquantile
    quantile = stat.quantile
    std = stat.std
    var = stat.var
    softmax = softmax
