"""Draws from discrete distributions."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

from paddle_adapter.core import (
    Array,
    Backend,
    DataType,
    DTypeLike,
    IntLike,
    IntsLike,
    PlaceLike,
    Tensor,
    as_count,
    as_dtype,
    as_int,
    as_number,
    as_shape,
    broadcast,
    broadcast_shapes,
    check_kind,
    creation,
    invalid,
    may_match,
    op,
    primitive,
    same_as_first,
    same_shape,
    scalar_on,
    untracked,
    write,
)
from paddle_adapter.core.dtypes import dtype_of, float64, int64
from paddle_adapter.core.generator import Generator, Sampler, Stream, draw, generator
from paddle_adapter.core.host import read
from paddle_adapter.tensor.attribute.limits import finfo, iinfo
from paddle_adapter.tensor.creation.options import destination, leaf
from paddle_adapter.tensor.random.samplers import flat_values
from paddle_backends.quiet import quiet

__all__ = [
    "bernoulli",
    "bernoulli_",
    "binomial",
    "geometric_",
    "multinomial",
    "poisson",
    "randint",
    "randint_like",
    "random_",
    "randperm",
]


@creation("integers", draws=True)
def _drawn_integers(b: Backend, shape: Any, dtype: DataType, low: int, high: int, stream: Stream | None) -> Array:
    def sample(stream: Stream, out: np.ndarray) -> None:
        if out.size < 512 and high - low < 2**24:  # `integers` takes microseconds to start; the bias is below 2^-40
            offsets = stream.bit_generator.random_raw(out.size).view(np.int64) % (high - low)
            out[...] = offsets + low if low else offsets
        else:
            out[...] = stream.integers(low, high, out.size)

    return draw(b, shape, dtype, sample, stream=stream)


def _integers(
    name: str, b: Backend, shape: tuple[int, ...], dtype: DataType, low: Any, high: Any, stream: Stream | None = None
) -> Tensor:
    low, high = (0, as_int(low, "low")) if high is None else (as_int(low, "low"), as_int(high, "high"))
    if low >= high:
        raise invalid(f"{name} needs low < high, but got {low} and {high}")
    if dtype.kind == "i" and not 0 <= low < high <= 128:
        limit = 1 << (8 * dtype.itemsize - (dtype is not DataType.UINT8))
        if high > limit or low < (0 if dtype is DataType.UINT8 else -limit):
            raise invalid(f"{name} got the range [{low}, {high}), which {dtype.label} cannot hold")
    return _drawn_integers(b, shape, dtype, low, high, stream)


@op
def randint(
    low: int = 0,
    high: int | None = None,
    shape: IntsLike = [1],
    dtype: DTypeLike | None = None,
    name: str | None = None,
    *,
    device: PlaceLike | None = None,
    requires_grad: bool = False,
    pin_memory: bool = False,
) -> Tensor:
    """Integers drawn evenly from [low, high), or from [0, low) without `high`.

    They are int64 by default, and `shape` defaults to [1].

    >>> sorted(set(paddle.randint(0, 3, [100]).tolist()))
    [0, 1, 2]
    """
    if isinstance(high, (list, tuple)):  # PyTorch's randint(high, size)
        high, shape = None, high
    b = destination(device, pin_memory)
    return leaf(_integers("randint", b, as_shape(shape, "randint"), as_dtype(dtype, int64), low, high), requires_grad)


@op
def randint_like(
    x: Tensor, low: int = 0, high: int | None = None, dtype: DTypeLike | None = None, name: str | None = None
) -> Tensor:
    """`randint` in the shape of `x`, and by default its dtype."""
    return _integers("randint_like", x._backend, x._shape, as_dtype(dtype, x.dtype), low, high)


@op(aliases={"from": "from_"}, mutates=True)
def random_(x: Tensor, from_: int = 0, to: int | None = None, *, generator: Generator | None = None) -> Tensor:
    """Fill `x` with integers from `[from_, to)`; by default, from 0 to the most that its dtype counts exactly."""
    if to is None and from_ == 0:
        to = 2 if x.dtype.kind == "b" else iinfo(x.dtype).max if x.dtype.kind == "i" else int(2 / finfo(x.dtype).eps)
    stream = None if generator is None else generator.stream
    return write(x, _integers("random_", x._backend, x._shape, x.dtype, from_, to, stream))


@creation("permutation", draws=True)
def _permutation(b: Backend, shape: tuple[int], dtype: DataType) -> Array:
    if shape[0] > 10_000:  # from here on, `choice` shuffles too, with a quicker draw of each position
        order = generator().choice(shape[0], shape[0], replace=False)
    else:
        generator().shuffle(order := np.arange(shape[0], dtype=np.int64))
    return b.from_host(order if dtype is int64 else read(order, dtype))


@op
def randperm(
    n: IntLike,
    dtype: DTypeLike = "int64",
    name: str | None = None,
    *,
    device: PlaceLike | None = None,
    requires_grad: bool = False,
    pin_memory: bool = False,
) -> Tensor:
    """The integers below `n`, in random order.

    >>> sorted(paddle.randperm(4).tolist())
    [0, 1, 2, 3]
    """
    b, target, shape = destination(device, pin_memory), as_dtype(dtype, int64), as_shape((n,), "randperm")
    return leaf(_permutation(b, shape, target), requires_grad)


def _chances(name: str, x: Tensor, p: float | Tensor) -> Tensor:
    """`p` as a tensor that is 0-D, or has the shape of `x`."""
    if not isinstance(p, Tensor):
        return scalar_on(x._backend, as_number(p, "The probability"), float64)
    if same_shape(p._shape, x._shape):
        return p
    if not may_match(broadcast_shapes(name, p._shape, x._shape), x._shape):
        raise invalid(f"{name} cannot fit probabilities of shape {list(p._shape)} to {list(x._shape)}")
    return broadcast(p.detach(), shape=x._shape)


def _checked(name: str, chances: np.ndarray) -> np.ndarray:
    low, high = (chances[chances.argmin()], chances[chances.argmax()]) if chances.size else (0, 0)
    if not 0 <= low <= high <= 1:
        raise invalid(f"{name} needs probabilities in [0, 1], but got {high if low >= 0 else low}")
    return chances


def _draw_with(b: Backend, x: Array, chances: np.ndarray, sample: Sampler) -> Array:
    """A draw like `x`, with one of `chances` for each element or one for all."""
    if chances.size == 1:
        return draw(b, x.shape, dtype_of(b, x.dtype), partial(sample, chance=chances.item()))
    return draw(b, x.shape, dtype_of(b, x.dtype), sample, chances)


def _flip_coins(stream: Stream, out: np.ndarray, chance: Any) -> None:
    np.less(stream.random(out.size), chance, out=out, casting="unsafe")


@primitive(draws=True, like=same_as_first, shielded=False)
def _coin_flips(b: Backend, x: Array, p: Array, *, checked: bool) -> Array:
    chances = flat_values(b, p)
    return _draw_with(b, x, _checked("bernoulli", chances) if checked else chances, _flip_coins)


def _wait_for_success(stream: Stream, out: np.ndarray, chance: Any) -> None:
    stream.standard_exponential(dtype=out.dtype, out=out)
    out /= -np.log1p(-chance)


@primitive(draws=True, like=same_as_first, shielded=False)
def _geometric(b: Backend, x: Array, p: Array) -> Array:
    return _draw_with(b, x, _checked("geometric_", flat_values(b, p)), _wait_for_success)


@op
def bernoulli(x: Tensor, p: float | None = None, name: str | None = None) -> Tensor:
    """1 with the probability in `x`, or with `p` if that is given, and otherwise 0.

    The result has the shape and dtype of `x`, so it is not bool.

    >>> paddle.bernoulli(paddle.to_tensor([0.0, 1.0])).tolist()
    [0.0, 1.0]
    """
    return _coin_flips(x, x if p is None else _chances("bernoulli", x, p), checked=True)


@op(mutates=True)
def bernoulli_(x: Tensor, p: float | Tensor = 0.5, name: str | None = None) -> Tensor:
    """Fill `x` with 1 with probability `p`, and otherwise 0. As in Paddle, `p` may lie outside [0, 1]."""
    return write(x, _coin_flips(x, _chances("bernoulli_", x, p), checked=False))


@op(aliases={"p": "probs"}, mutates=True)
def geometric_(x: Tensor, probs: float | Tensor, name: str | None = None) -> Tensor:
    """Fill `x` with `log(u) / log(1 - probs)` for uniform u. As in Paddle, it is not rounded to a count."""
    check_kind("geometric_", x, "f")
    return write(x, _geometric(x, _chances("geometric_", x, probs)))


@primitive(draws=True, like=lambda count, prob: count.like(dtype=np.int64), shielded=False)
def _binomial(b: Backend, count: Array, prob: Array) -> Array:
    trials = flat_values(b, count)
    if not (trials >= 0).all():
        raise invalid(f"binomial needs counts of 0 or more, but got {trials.min()}")

    def sample(stream: Stream, out: np.ndarray, n: np.ndarray, chance: np.ndarray) -> None:
        out[...] = stream.binomial(n.astype(np.int64), chance)

    return draw(b, count.shape, int64, sample, trials, _checked("binomial", flat_values(b, prob)))


@op
def binomial(count: Tensor, prob: Tensor, name: str | None = None) -> Tensor:
    """How many of `count` trials succeed, each with probability `prob`, as int64."""
    check_kind("binomial", prob, "bif")
    shape = broadcast_shapes("binomial", count._shape, prob._shape)
    return _binomial(broadcast(untracked(count), shape=shape), broadcast(untracked(prob), shape=shape))


@primitive(draws=True, like=same_as_first, shielded=False)
def _poisson(b: Backend, x: Array) -> Array:
    rates = flat_values(b, x)
    if rates.size and not 0 <= rates[rates.argmin()] <= float(rates[rates.argmax()]) < 9e18:
        raise invalid(f"poisson needs rates in [0, 9e18), but got some from {rates.min()} to {rates.max()}")

    def sample(stream: Stream, out: np.ndarray, rate: np.ndarray) -> None:
        out[...] = stream.poisson(rate)

    return draw(b, x.shape, dtype_of(b, x.dtype), sample, rates)


@op
def poisson(x: Tensor, name: str | None = None) -> Tensor:
    """A Poisson draw for each rate in `x`."""
    check_kind("poisson", x, "f")
    return _poisson(x)


def _with_replacement(weights: np.ndarray, count: int) -> np.ndarray:
    bounds = np.add.accumulate(weights, 1, np.float64)
    points = generator().random((len(weights), count)) * bounds[:, -1:]
    if count * weights.shape[1] <= 2048:
        return (bounds[:, None, :] > points[:, :, None]).argmax(axis=2)
    return np.array([row.searchsorted(spots, "right") for row, spots in zip(bounds, points)])


def _without_replacement(weights: np.ndarray, count: int) -> np.ndarray:
    """The first to arrive, when each category's waiting time is exponential with its weight as the rate."""
    waits = generator().standard_exponential(weights.shape)
    waits *= np.maximum.reduce(weights, 1)[:, None]  # keeps tiny weights from overflowing the quotient
    waits /= np.abs(weights)  # -0.0 must wait for ever too
    first, rows = waits.argpartition(count - 1)[:, :count], np.arange(len(waits))[:, None]
    return first[rows, waits[rows, first].argsort()]


@primitive(draws=True, like=lambda x, count, **_: x.like((*x.shape[:-1], count), np.int64), shielded=False)
def _categories(b: Backend, x: Array, *, count: int, replacement: bool) -> Array:
    shape = (*x.shape[:-1], count)
    if 0 in shape:
        return b.xp.empty(shape, dtype=b.xp.int64)
    flat = flat_values(b, x)
    weights, least, most = flat.reshape(-1, x.shape[-1]), flat[flat.argmin()], flat[flat.argmax()]
    if not 0 <= least <= most < np.inf:
        raise invalid(f"multinomial needs finite weights of 0 or more, but got {least} to {most}")
    needed = 1 if replacement else count
    if (possible := weights.shape[1] if least else np.count_nonzero(weights, axis=1).min()) < needed:
        raise invalid(f"multinomial needs {needed} positive weights in each row, but one has {possible}")
    picks = quiet().run(_with_replacement if needed == 1 else _without_replacement, weights, count)
    return b.from_host(np.ascontiguousarray(picks, np.int64).reshape(shape))


@op
def multinomial(x: Tensor, num_samples: IntLike = 1, replacement: bool = False, name: str | None = None) -> Tensor:
    """Category numbers, drawn with the weights along the last axis of a vector or matrix."""
    check_kind("multinomial", x, "f")
    count = as_count(num_samples, "num_samples")
    if x.ndim not in (1, 2) or count < 1 or x._shape[-1] == 0:
        raise invalid(f"multinomial needs a vector or matrix and num_samples > 0, but got {list(x._shape)} and {count}")
    return _categories(x, count=count, replacement=bool(replacement))
