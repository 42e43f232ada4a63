"""Functions of random variables, with their inverses and Jacobians."""

from paddle_adapter.distribution.transform.base import ChainTransform, Transform, Type
from paddle_adapter.distribution.transform.elementwise import (
    AbsTransform,
    AffineTransform,
    ExpTransform,
    PowerTransform,
    SigmoidTransform,
    TanhTransform,
)
from paddle_adapter.distribution.transform.simplex import SoftmaxTransform, StickBreakingTransform
from paddle_adapter.distribution.transform.structure import IndependentTransform, ReshapeTransform, StackTransform
