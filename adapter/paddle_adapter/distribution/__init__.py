"""Probability distributions."""

from paddle_adapter.distribution import constraint, transform, variable
from paddle_adapter.distribution.bernoulli import Bernoulli
from paddle_adapter.distribution.beta import Beta
from paddle_adapter.distribution.binomial import Binomial
from paddle_adapter.distribution.categorical import Categorical
from paddle_adapter.distribution.cauchy import Cauchy
from paddle_adapter.distribution.chi2 import Chi2
from paddle_adapter.distribution.continuous_bernoulli import ContinuousBernoulli
from paddle_adapter.distribution.dirichlet import Dirichlet
from paddle_adapter.distribution.distribution import Distribution
from paddle_adapter.distribution.exponential import Exponential
from paddle_adapter.distribution.exponential_family import ExponentialFamily
from paddle_adapter.distribution.gamma import Gamma
from paddle_adapter.distribution.geometric import Geometric
from paddle_adapter.distribution.gumbel import Gumbel
from paddle_adapter.distribution.independent import Independent
from paddle_adapter.distribution.kl import kl_divergence, register_kl
from paddle_adapter.distribution.laplace import Laplace
from paddle_adapter.distribution.lkj_cholesky import LKJCholesky
from paddle_adapter.distribution.lognormal import LogNormal
from paddle_adapter.distribution.multinomial import Multinomial
from paddle_adapter.distribution.multivariate_normal import MultivariateNormal
from paddle_adapter.distribution.normal import Normal
from paddle_adapter.distribution.poisson import Poisson
from paddle_adapter.distribution.student_t import StudentT
from paddle_adapter.distribution.transform import *
from paddle_adapter.distribution.transformed_distribution import TransformedDistribution
from paddle_adapter.distribution.uniform import Uniform
