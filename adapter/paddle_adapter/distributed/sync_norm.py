"""Batch normalisation by the statistics of every rank's batch."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import Array, Backend, Tensor, as_type, primitive, reshaped, summed, unsupported, widen
from paddle_adapter.core.dispatch import eagerly, is_recording
from paddle_adapter.distributed import wire
from paddle_adapter.distributed.groups import resolve
from paddle_adapter.nn.functional.norm import names_channels_last


def _total(array: np.ndarray) -> np.ndarray:
    return wire.reduced("SyncBatchNorm", resolve(None), array, wire.ReduceOp.SUM)


@primitive(lambda g: _summed_over_ranks(g))
def _summed_over_ranks(b: Backend, x: Array) -> Array:
    return b.from_host(_total(b.to_host(x)))


def normalise_across_ranks(layer: Any, x: Tensor) -> Tensor:
    """One training step of a SyncBatchNorm. The batches may differ in size."""
    if is_recording():
        raise unsupported("SyncBatchNorm over several ranks cannot be part of a static program")
    layer._check_input_dim(x)
    channel = x.ndim - 1 if names_channels_last("SyncBatchNorm", layer._data_format) else 1
    axes = tuple([axis for axis in range(x.ndim) if axis != channel])
    count = int(_total(np.asarray(math.prod([x._shape[axis] for axis in axes]))))
    with eagerly():
        wide = widen(x)
        mean = _summed_over_ranks(summed(wide, axes=axes, keepdim=True)) / count
        centred = wide - mean
        variance = _summed_over_ranks(summed(centred * centred, axes=axes, keepdim=True)) / count
        weight, bias = [reshaped(as_type(vector, wide.dtype), mean._shape) for vector in (layer.weight, layer.bias)]
        for running, batch in ((layer._mean, mean), (layer._variance, variance)):
            batch = as_type(reshaped(batch.detach(), running._shape), running.dtype)
            running.set_value(running * layer._momentum + batch * (1 - layer._momentum))
        return as_type(centred * (weight * ops.rsqrt(variance + layer._epsilon)) + bias, x.dtype)
