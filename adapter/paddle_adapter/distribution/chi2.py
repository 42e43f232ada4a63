"""The chi-squared distribution."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import any_true
from paddle_adapter.distribution.gamma import Gamma
from paddle_adapter.distribution.operands import Operand, parameters


class Chi2(Gamma):
    """The sum of the squares of `df` standard normal variables."""

    def __init__(self, df: Operand) -> None:
        (self.df,) = parameters(df)
        if any_true(~(self.df > 0)):
            raise ValueError(f"Chi2 needs a positive df, but got {ops.min(self.df).item()}")
        super().__init__(self.df / 2, ops.full_like(self.df, 0.5))
