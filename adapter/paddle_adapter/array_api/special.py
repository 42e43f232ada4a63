"""Special functions under SciPy's names. It looks here before it computes on the host, which stops gradients."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.array_api.dtypes import alike, floating
from paddle_adapter.core import Tensor
from paddle_adapter.nn import functional as F


def _on_floats(function: Any) -> Callable[..., Tensor]:
    def special(*operands: Any) -> Tensor:
        return function(*map(floating, alike(*operands)))

    return special


expit, log_expit, logit = map(_on_floats, (ops.sigmoid, F.log_sigmoid, ops.logit))
erf, erfinv, gammaln, psi = map(_on_floats, (ops.erf, ops.erfinv, ops.gammaln, ops.digamma))
i0, i0e, i1, i1e = map(_on_floats, (ops.i0, ops.i0e, ops.i1, ops.i1e))
digamma = psi
