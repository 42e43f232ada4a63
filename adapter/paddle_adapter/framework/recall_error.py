"""The messages by which job schedulers recognise a failed training run."""

from paddle_adapter.core import Tensor
from paddle_adapter.tensor import isfinite, isnan

AADIFF_ERROR, LOSS_NAN_ERROR, SHARDING_PAD_NON_ZERO_ERROR, LOSS_INF_ERROR = [
    f"PaddleRecall error({code}): {name}"
    for code, name in enumerate(["AAdiff", "LossNan", "ShardingPadNonZero", "LossInf"], 101)
]


def check_naninf(tensor: Tensor) -> str | None:
    """The message for a loss that is not finite."""
    if isfinite(tensor).all():
        return None
    return LOSS_NAN_ERROR if isnan(tensor).any() else LOSS_INF_ERROR
