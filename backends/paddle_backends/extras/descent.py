"""The plain steps of gradient descent that libraries have fused routines for.

Each takes rows as `apply_rule` does, and adds `l2` times each weight to its gradient first.
"""

from collections.abc import Sequence
from typing import Any

from paddle_backends.extras import extra
from paddle_backends.extras.updates import Row, apply_rule
from paddle_backends.protocol import Array, Backend


@extra
def descend(b: Backend, rows: Sequence[Row], l2: float, *, rate: float) -> None:
    """Step against the gradient."""

    def rule(weight: Array, grad: Array) -> Row:
        weight -= grad * rate
        return (weight,)

    apply_rule(b, rule, rows, l2)


@extra
def descend_by_velocity(b: Backend, rows: Sequence[Row], l2: float, *, rate: float, kept: float, ahead: bool) -> None:
    """Step against a decaying sum of the gradients or, if `ahead`, against what that would be one step on."""

    def rule(weight: Array, grad: Array, velocity: Array) -> Row:
        velocity *= kept
        velocity += grad
        weight -= (velocity * kept + grad if ahead else velocity) * rate
        return weight, velocity

    apply_rule(b, rule, rows, l2)


@extra
def descend_by_total(b: Backend, rows: Sequence[Row], l2: float, *, rate: float, epsilon: float) -> None:
    """Step against the gradient, over `epsilon` plus the root of the total of its squares."""

    def rule(weight: Array, grad: Array, total: Array) -> Row:
        total += grad * grad
        weight -= _over_root(b.xp, grad, total, epsilon, rate)
        return weight, total

    apply_rule(b, rule, rows, l2)


@extra
def descend_by_moments(
    b: Backend,
    rows: Sequence[Row],
    l2: float,
    *,
    rate: float,
    beta1: float,
    beta2: float,
    epsilon: float,
    shrink: float = 0.0,
) -> None:
    """Step against the mean gradient, over `epsilon` plus the root of the mean square, with no bias correction.

    A third state is the peak of the mean square, and stands in for it. Each weight first loses the share `shrink`.
    """

    def rule(weight: Array, grad: Array, mean: Array, square: Array, *peak: Array) -> Row:
        mean, square = next_moments(grad, mean, square, beta1, beta2)
        squares = (square, b.xp.maximum(*peak, square)) if peak else (square,)
        if shrink:
            weight *= 1 - shrink
        weight -= _over_root(b.xp, mean, squares[-1], epsilon, rate)
        return weight, mean, *squares

    apply_rule(b, rule, rows, l2)


@extra
def descend_by_spread(
    b: Backend, rows: Sequence[Row], l2: float, *, rate: float, rho: float, epsilon: float, kept: float
) -> None:
    """Step against a decaying sum of the gradients, each over the root of `epsilon` plus their mean square.

    A third state is their mean, and makes that their variance.
    """

    def rule(weight: Array, grad: Array, velocity: Array, square: Array, *mean: Array) -> Row:
        change = grad * (1 - rho)
        change *= grad
        square *= rho
        square += change
        spread = square + epsilon
        if mean:
            mean = (blended(mean[0], grad, rho),)
            spread -= mean[0] * mean[0]
        change = grad / b.xp.sqrt(spread)
        change *= rate
        velocity *= kept
        velocity += change
        weight -= velocity
        return weight, velocity, square, *mean

    apply_rule(b, rule, rows, l2)


def blended(average: Array, value: Array, kept: float) -> Array:
    """A running average moved towards `value`, in place where the library can."""
    average *= kept
    average += value * (1 - kept)
    return average


def next_moments(grad: Array, mean: Array, square: Array, beta1: float, beta2: float) -> tuple[Array, Array]:
    """The running mean and mean square with `grad` taken in, in place where the library can."""
    share = grad * (1 - beta1)
    mean *= beta1
    mean += share
    share *= (1 - beta2) / (1 - beta1)
    share *= grad
    square *= beta2
    square += share
    return mean, square


def _over_root(xp: Any, direction: Array, square: Array, epsilon: float, rate: float) -> Array:
    root = xp.sqrt(square)
    root += epsilon
    change = direction / root
    change *= rate
    return change
