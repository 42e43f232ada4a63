"""The Kullback-Leibler divergence, by the kinds of the two distributions."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from paddle_adapter.core import Tensor
from paddle_adapter.distribution.bernoulli import Bernoulli
from paddle_adapter.distribution.beta import Beta
from paddle_adapter.distribution.binomial import Binomial
from paddle_adapter.distribution.categorical import Categorical
from paddle_adapter.distribution.cauchy import Cauchy
from paddle_adapter.distribution.continuous_bernoulli import ContinuousBernoulli
from paddle_adapter.distribution.dirichlet import Dirichlet
from paddle_adapter.distribution.distribution import Distribution
from paddle_adapter.distribution.exponential import Exponential
from paddle_adapter.distribution.exponential_family import ExponentialFamily
from paddle_adapter.distribution.gamma import Gamma
from paddle_adapter.distribution.geometric import Geometric
from paddle_adapter.distribution.laplace import Laplace
from paddle_adapter.distribution.lognormal import LogNormal
from paddle_adapter.distribution.multivariate_normal import MultivariateNormal
from paddle_adapter.distribution.normal import Normal
from paddle_adapter.distribution.poisson import Poisson
from paddle_adapter.distribution.uniform import Uniform

Rule = TypeVar("Rule", bound=Callable[..., Any])
_REGISTER_TABLE: dict[tuple[type, type], Callable[..., Tensor]] = {}


def kl_divergence(p: Distribution, q: Distribution) -> Tensor:
    """KL(p || q), by the most specific rule that is registered for their classes."""
    classes: tuple[type, type] = type(p), type(q)
    return _dispatch(*classes)(p, q)


def register_kl(cls_p: type[Distribution], cls_q: type[Distribution]) -> Callable[[Rule], Rule]:
    """A decorator that makes `rule(p, q)` the divergence of these classes and their subclasses."""
    if not (issubclass(cls_p, Distribution) and issubclass(cls_q, Distribution)):
        raise TypeError(f"register_kl takes subclasses of Distribution, not {cls_p.__name__} and {cls_q.__name__}")

    def register(rule: Rule) -> Rule:
        _REGISTER_TABLE[cls_p, cls_q] = rule
        _dispatch.cache_clear()
        return rule

    return register


@cache
def _dispatch(cls_p: type, cls_q: type) -> Callable[..., Tensor]:
    fitting = [(p, q) for p in cls_p.__mro__ for q in cls_q.__mro__ if (p, q) in _REGISTER_TABLE]
    pair = f"{cls_p.__name__} and {cls_q.__name__}"
    if not fitting:
        raise NotImplementedError(f"No KL divergence is known between {pair}; add one with register_kl")
    nearest_q = min(fitting, key=lambda classes: cls_q.__mro__.index(classes[1]))
    if _REGISTER_TABLE[nearest_q] is not _REGISTER_TABLE[fitting[0]]:
        warnings.warn(f"Two KL rules fit {pair}; using the one nearer the first", RuntimeWarning, stacklevel=3)
    return _REGISTER_TABLE[fitting[0]]


@register_kl(ExponentialFamily, ExponentialFamily)
def _kl_expfamily_expfamily(p: ExponentialFamily, q: ExponentialFamily) -> Tensor:
    """The Bregman divergence of the log-normaliser."""
    if type(p) is not type(q):
        raise NotImplementedError(f"No KL divergence is known between {type(p).__name__} and {type(q).__name__}")
    natural = q._natural_parameters
    return q._log_normalizer(*natural) - p._tangent_at(natural)


def _by_method(p: Distribution, q: Distribution) -> Tensor:
    return p.kl_divergence(q)


for _kind in (
    *(Bernoulli, Binomial, Categorical, Geometric, Poisson),
    *(Beta, Cauchy, ContinuousBernoulli, Exponential, Gamma, Laplace, LogNormal, Normal, Uniform),
    *(Dirichlet, MultivariateNormal),
):
    register_kl(_kind, _kind)(_by_method)
