"""Distributions whose entropy and divergence follow from their log-normaliser."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.autograd import enable_grad, grad
from paddle_adapter.core import Tensor, op
from paddle_adapter.core.tape import grad_enabled
from paddle_adapter.distribution.distribution import Distribution
from paddle_adapter.distribution.formulas import sum_last


@op
def _with_slopes(function: Callable[..., Tensor], points: Sequence[Tensor]) -> list[Tensor]:
    """`function(*points)`, then its gradient in each point."""
    is_tracked = grad_enabled() and not all([point.stop_gradient for point in points])
    with enable_grad():
        own = [ops.clone(point) for point in points]
        for point in own:
            point.stop_gradient = False
        value = function(*own)
        slopes = grad(ops.sum(value), own, create_graph=is_tracked)
    return [value if is_tracked else value.detach(), *slopes]


class ExponentialFamily(Distribution):
    """The density is `exp(<t(x), theta> - F(theta) + k(x))`. A subclass gives theta, F, and the mean of k."""

    @property
    def _natural_parameters(self) -> Sequence[Tensor]:
        raise self._lacks("_natural_parameters")

    def _log_normalizer(self, *natural: Any, **named: Any) -> Tensor:
        raise self._lacks("_log_normalizer")

    @property
    def _mean_carrier_measure(self) -> Any:
        raise self._lacks("_mean_carrier_measure")

    def _tangent_at(self, targets: Sequence[Any]) -> Tensor:
        """The plane that touches F at this distribution's theta, evaluated at `targets`."""
        natural = self._natural_parameters
        height, *slopes = _with_slopes(self._log_normalizer, natural)
        for target, start, slope in zip(targets, natural, slopes):
            height = height + sum_last((target - start) * slope, len(self.event_shape))
        return height

    def entropy(self) -> Tensor:
        carrier = self._mean_carrier_measure
        return self._tangent_at([0.0] * len(self._natural_parameters)) - carrier
