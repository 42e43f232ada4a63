"""The multivariate normal distribution."""

from __future__ import annotations

import math

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, certainly, may_match, op
from paddle_adapter.core.tensor import TensorData
from paddle_adapter.distribution.distribution import Distribution
from paddle_adapter.distribution.noise import normal_noise
from paddle_adapter.distribution.operands import Shape, cast_like, parameters, require, spread
from paddle_adapter.tensor import linalg


def _diagonal(matrix: Tensor) -> Tensor:
    return ops.diagonal(matrix, 0, -2, -1)


def _inverse_of_lower(lower: Tensor) -> Tensor:
    return linalg.triangular_solve(lower, ops.diag_embed(ops.ones_like(_diagonal(lower))), upper=False)


def _applied(matrix: Tensor, vectors: Tensor) -> Tensor:
    if matrix.ndim == 2:  # one product serves every vector
        return ops.matmul(vectors, matrix, transpose_y=True)
    return ops.squeeze(ops.matmul(matrix, ops.unsqueeze(vectors, -1)), -1)


@op
def _whitened(lower: Tensor, vectors: Tensor) -> Tensor:
    """The inverse of `lower`, applied to `vectors`. Only for many vectors is it worth finding."""
    size, count = lower._shape[-1], math.prod(vectors._shape[:-1])
    if not certainly(count < size * math.prod(lower._shape[:-2])):
        return _applied(_inverse_of_lower(lower), vectors)
    if lower.ndim > 2:
        return ops.squeeze(linalg.triangular_solve(lower, ops.unsqueeze(vectors, -1), upper=False), -1)
    columns = linalg.triangular_solve(lower, ops.reshape(vectors, (count, size)).T, upper=False)
    return ops.reshape(columns.T, vectors._shape)


@op
def _in_one_batch(loc: Tensor, matrix: Tensor) -> tuple[Tensor, Tensor]:
    if matrix.ndim < 2 or not may_match(matrix._shape[-2:] + loc._shape[-1:], matrix._shape[-1:] * 3):
        raise ValueError(
            f"A loc of shape {list(loc._shape)} needs square matrices of its last size, not {list(matrix._shape)}"
        )
    centres, matrices = spread(loc, matrix[..., 0]), spread(matrix, loc[..., None])
    return ops.clone(loc) if centres is loc else centres, ops.clone(matrix) if matrices is matrix else matrices


class MultivariateNormal(Distribution):
    """Normal vectors around `loc`. Exactly one of the matrices gives their spread; the other two stay None."""

    def __init__(
        self,
        loc: float | Tensor,
        covariance_matrix: Tensor | None = None,
        precision_matrix: Tensor | None = None,
        scale_tril: Tensor | None = None,
    ) -> None:
        choices = (covariance_matrix, precision_matrix, scale_tril)
        given = [matrix for matrix in choices if matrix is not None]
        if len(given) != 1:
            raise ValueError(f"Give one of covariance_matrix, precision_matrix and scale_tril, not {len(given)}")
        (centre,) = parameters(loc) if isinstance(loc, TensorData) else (cast_like(loc, given[0]),)
        matrix = cast_like(given[0], centre)
        self.loc, batched = _in_one_batch(centre if centre.ndim else ops.unsqueeze(centre, 0), matrix)
        self.covariance_matrix, self.precision_matrix, self.scale_tril = [
            None if x is None else batched for x in choices
        ]
        if precision_matrix is not None:  # reversing both axes turns P = U U' into an ordinary Cholesky factorisation
            upper = ops.flip(linalg.cholesky(ops.flip(matrix, [-2, -1])), [-2, -1])
            matrix = _inverse_of_lower(ops.matrix_transpose(upper))
        self._factor = matrix if covariance_matrix is None else linalg.cholesky(matrix)
        self.dtype = centre.dtype.label
        super().__init__(self.loc.shape[:-1], self.loc.shape[-1:])

    @property
    def mean(self) -> Tensor:
        return self.loc

    @property
    def variance(self) -> Tensor:
        return spread(ops.sum(ops.square(self._factor), -1), self.loc)

    def rsample(self, shape: Shape = []) -> Tensor:
        return self.loc + _applied(self._factor, normal_noise(shape, self.loc))

    def _surprise(self, whitened: Tensor) -> Tensor:
        """Minus the log density of a point that lies `whitened` standard deviations from the mean."""
        return ops.sum(0.5 * ops.square(whitened) + (ops.log(_diagonal(self._factor)) + 0.5 * math.log(math.tau)), -1)

    def log_prob(self, value: Tensor) -> Tensor:
        return -self._surprise(_whitened(self._factor, cast_like(value, self.loc) - self.loc))

    def entropy(self) -> Tensor:
        return self._surprise(ops.ones_like(self.loc))

    def kl_divergence(self, other: MultivariateNormal) -> Tensor:
        require(other, MultivariateNormal, "other")
        whitening = _inverse_of_lower(other._factor)
        relative = ops.matmul(whitening, self._factor)
        squares = ops.sum(ops.square(relative), -1) + ops.square(_applied(whitening, self.loc - other.loc))
        return ops.sum(0.5 * (squares - 1) - ops.log(_diagonal(relative)), -1)
