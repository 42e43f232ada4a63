"""Batch and layer normalisation on NumPy, a cache-sized block at a time. Only the input is kept for backward."""

from functools import partial
from typing import Any

import numpy as np

from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy.channels import ChannelRows, channel_sums, ones, rows_of, unbuffered
from paddle_backends.numpy.direct import operand
from paddle_backends.numpy.layouts import BLAS_TYPES
from paddle_backends.numpy.small_reductions import row_sums
from paddle_backends.numpy.threads import for_each
from paddle_backends.numpy_versions import vecdot
from paddle_backends.protocol import Array, Wanted
from paddle_backends.ranges import LARGEST_VARIANCE
from paddle_backends.thresholds import PASS_BLOCK, SHORT_ROW, SMALL


def _overflows(variance: Array) -> bool:
    return not variance.item(variance.argmax()) < LARGEST_VARIANCE  # `argmax` finds a NaN first


def _scale_and_shift(rows: ChannelRows, source: Array, out: Array, scale: Array, shift: Array | None) -> None:
    scales, shifts = rows.spread(scale), None if shift is None else rows.spread(shift)

    def fill(block: slice) -> None:
        part = np.multiply(source[block], scales(block), out=out[block])
        if shifts is not None:
            part += shifts(block)

    rows.each(fill)


def _scaled(rows: ChannelRows, x: Array, scale: Array) -> Array:
    out = np.empty((rows.height, rows.width), x.dtype)
    _scale_and_shift(rows, rows.matrix(x), out, scale, None)
    return rows.restore(out)


def _batch_gradients(
    rows: ChannelRows, source: Array, g: Array, mean: Array, inverse: Array, scale: Array, from_batch: bool
) -> tuple[Array, Array, Array]:
    g, out, means = rows.matrix(g), np.empty_like(source), rows.spread(mean)

    def measure(block: slice) -> list[Array]:
        centred = np.subtract(source[block], means(block), out=out[block])
        return [rows.reduce(g[block]), rows.reduce(g[block], centred)]

    total, moment = rows.totals(measure)
    moment *= inverse
    if from_batch:
        share = -rows.channels / g.size
        slopes, offsets, scales = map(rows.spread, (moment * inverse * share, total * share, scale))

        def fill(block: slice) -> None:
            part = out[block]
            part *= slopes(block)
            part += g[block]
            part += offsets(block)
            part *= scales(block)

        rows.each(fill)
    else:
        _scale_and_shift(rows, g, out, scale, None)
    return rows.restore(out), moment.astype(g.dtype), total.astype(g.dtype)


@NumpyBackend.kernel
def batch_norm(wanted: Wanted, x: Array, weight: Array | None, bias: Array | None, *, epsilon: float) -> Any:
    if x.dtype not in BLAS_TYPES:
        return NotImplemented
    rows = rows_of(x)
    source, share = rows.matrix(x), rows.channels / x.size
    out = np.empty_like(source)
    mean = rows.totals(lambda block: [rows.reduce(source[block])])[0] * share
    means = rows.spread(mean)

    def centre(block: slice) -> list[Array]:
        centred = np.subtract(source[block], means(block), out=out[block])
        return [rows.reduce(centred, centred)]

    variance = rows.totals(centre)[0] * share
    if _overflows(variance):
        return NotImplemented
    inverse = 1 / np.sqrt(variance + epsilon)
    scale = inverse if weight is None else inverse * weight
    _scale_and_shift(rows, out, out, scale, bias)
    result = rows.restore(out), mean.astype(x.dtype), variance.astype(x.dtype)
    return result, lambda g: _batch_gradients(rows, source, g, mean, inverse, scale, True)


@NumpyBackend.kernel
def fixed_norm(
    wanted: Wanted, x: Array, weight: Array | None, bias: Array | None, mean: Array, variance: Array, *, epsilon: float
) -> Any:
    if x.dtype not in BLAS_TYPES or not x.size:
        return NotImplemented
    rows = rows_of(x)
    source, inverse = rows.matrix(x), 1 / np.sqrt(variance + epsilon)
    out, scale = np.empty_like(source), inverse if weight is None else inverse * weight
    _scale_and_shift(rows, source, out, scale, -mean * scale if bias is None else bias - mean * scale)
    if wanted is None:
        return rows.restore(out), None
    if not wanted[1]:
        return rows.restore(out), lambda g: (
            _scaled(rows, g, scale),
            None,
            channel_sums(g) if wanted[2] else None,
            None,
            None,
        )
    mean = mean.copy()  # a training step may update it before this backward runs
    return rows.restore(out), lambda g: (*_batch_gradients(rows, source, g, mean, inverse, scale, False), None, None)


def _by_rows(function: Any, matrix: Array, limit: int) -> list[Any]:
    """The results of `function(block)` for blocks of whole rows."""
    step = max(limit // matrix.shape[1], 1)
    if step >= len(matrix):
        return [function(slice(None))]
    results: dict[int, Any] = dict.fromkeys(range(0, len(matrix), step))
    keep = unbuffered(lambda at: results.__setitem__(at, function(slice(at, at + step))), matrix.shape[1])
    for_each(keep, list(results))
    return list(results.values())


def _row_dots(rows: Array, others: Array) -> Array:
    return (vecdot(rows, others) if rows.flags.c_contiguous else np.einsum("...j,...j", rows, others))[:, None]


def _standardise(
    rows: Array, weight: Array | None, bias: Array | None, epsilon: float, centre: bool, out: Array | None = None
) -> tuple[Array, ...]:
    """The result, and the mean, variance and inverse deviation of the rows in shapes that broadcast to theirs."""
    few, dtype, mean = rows.size <= SMALL, rows.dtype, rows
    width = operand(rows.shape[1], dtype)
    if centre:
        mean = row_sums(rows) if few else _row_dots(rows, ones(rows.shape[1], dtype))
        mean /= width
        rows = out = np.subtract(rows, mean, out)
    variance = row_sums(rows * rows) if few else _row_dots(rows, rows)
    variance /= width
    inverse = variance + operand(epsilon, dtype)
    out = np.multiply(rows, np.reciprocal(np.sqrt(inverse, inverse), inverse), out)
    if weight is not None:
        out *= weight
    if bias is not None:
        out += bias
    return out, mean, variance, inverse


def _standardise_in_blocks(
    rows: Array, weight: Array | None, bias: Array | None, epsilon: float, centre: bool
) -> tuple[Array, ...]:
    out, statistics = np.empty_like(rows), np.empty((3, len(rows), 1), rows.dtype)
    is_short = rows.shape[1] < SHORT_ROW

    def fill(block: slice) -> None:
        if is_short:  # column by column, every loop is long
            columns = rows[block].copy("F")
            _, *found = _standardise(columns, weight, bias, epsilon, centre, columns)
            np.positive(columns, out[block], order="F")
        else:
            _, *found = _standardise(rows[block], weight, bias, epsilon, centre, out[block])
        for whole, part in zip(statistics, found):
            whole[block] = part[:, :1]

    # With no temporaries to keep in the cache, fewer and longer calls share the threads better.
    _by_rows(fill, rows, PASS_BLOCK if is_short else 4 * PASS_BLOCK)
    return out, *statistics


def _normalise_rows(
    x: Array, weight: Array | None, bias: Array | None, width: int, epsilon: float, centre: bool
) -> tuple[Array, tuple[Array, ...], Any]:
    source = np.ascontiguousarray(x).reshape(-1, width)
    standardise = _standardise if source.size <= PASS_BLOCK else _standardise_in_blocks
    out, mean, variance, inverse = standardise(source, weight, bias, epsilon, centre)
    pullback = partial(_row_gradients, source, mean if centre else None, inverse, weight, bias is not None)
    return out.reshape(x.shape), (mean, variance, inverse), pullback


def _row_gradients(
    source: Array, mean: Array | None, inverse: Array, weight: Array | None, has_bias: bool, g: Array
) -> tuple[Array, Array | None, Array | None]:
    shape, width = g.shape, source.shape[1]
    g, result = np.ascontiguousarray(g).reshape(-1, width), np.empty_like(source)

    def back(block: slice) -> tuple[Any, Any]:
        part, target, factor = g[block], result[block], inverse[block]
        unit = source[block].copy() if mean is None else source[block] - mean[block]
        unit *= factor
        scaled = part if weight is None else np.multiply(part, weight, out=target)
        sums = (
            None if weight is None else np.einsum("ij,ij->j", part, unit),
            np.einsum("ij->j", part) if has_bias else None,
        )
        unit *= vecdot(scaled, unit)[:, None] / width
        if mean is not None:
            unit += vecdot(scaled, ones(width, source.dtype))[:, None] / width
        np.subtract(scaled, unit, out=target)
        target *= factor
        return sums

    sums = [None if parts[0] is None else np.add.reduce(parts) for parts in zip(*_by_rows(back, source, PASS_BLOCK))]
    return result.reshape(shape), sums[0], sums[1]


@NumpyBackend.kernel
def layer_norm(
    wanted: Wanted, x: Array, weight: Array | None, bias: Array | None, *, width: int, epsilon: float
) -> Any:
    if x.dtype not in BLAS_TYPES or not x.size:
        return NotImplemented
    out, (_, variance, _), pullback = _normalise_rows(x, weight, bias, width, epsilon, True)
    return NotImplemented if _overflows(variance) else (out, pullback)


@NumpyBackend.kernel
def layer_norm_with_moments(
    wanted: Wanted, x: Array, weight: Array | None, bias: Array | None, *, width: int, epsilon: float
) -> Any:
    if x.dtype not in BLAS_TYPES or not x.size:
        return NotImplemented
    out, (mean, variance, _), pullback = _normalise_rows(x, weight, bias, width, epsilon, True)
    return NotImplemented if _overflows(variance) else ((out, mean[:, 0].copy(), variance[:, 0].copy()), pullback)


@NumpyBackend.kernel
def group_norm(
    wanted: Wanted, x: Array, weight: Array | None, bias: Array | None, *, groups: int, epsilon: float
) -> Any:
    if x.dtype not in BLAS_TYPES or not x.size:
        return NotImplemented
    out, (_, variance, _), pullback = _normalise_rows(x, None, None, x.size // (len(x) * groups), epsilon, True)
    if _overflows(variance):
        return NotImplemented
    if weight is None and bias is None:
        return out, pullback
    rows, mean, inverse = rows_of(out), np.zeros(x.shape[1]), np.ones(x.shape[1])
    unit, scale = rows.matrix(out), inverse if weight is None else weight
    result = unit if wanted is None else np.empty_like(unit)
    _scale_and_shift(rows, unit, result, scale, bias)

    def through_affine(g: Array) -> tuple[Array, ...]:
        unit_grad, *others = _batch_gradients(rows, unit, g, mean, inverse, scale, False)
        return pullback(unit_grad)[0], *others

    return rows.restore(result), through_affine


@NumpyBackend.kernel
def rms_norm(wanted: Wanted, x: Array, weight: Array | None, *, width: int, epsilon: float) -> Any:
    if x.dtype not in BLAS_TYPES or not x.size:
        return NotImplemented
    out, (_, variance, inverse), pullback = _normalise_rows(x, weight, None, width, epsilon, False)
    return NotImplemented if _overflows(variance) else ((out, inverse[:, 0].copy()), lambda g: pullback(g)[:2])
