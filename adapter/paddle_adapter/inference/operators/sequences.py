"""Recurrent layers, signals, and the arrays of tensors that loops fill. An array is a list that nothing changes."""

from __future__ import annotations

from functools import partial
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter import fft, signal
from paddle_adapter.core import Tensor, out_of_range
from paddle_adapter.graph.control import popped
from paddle_adapter.inference.operators.row import Row, namesakes, unchanged
from paddle_adapter.nn import functional as F
from paddle_adapter.nn.functional.recurrence import stacked_recurrence
from paddle_adapter.text import viterbi_decode


def _rnn(
    x: Tensor,
    states: list[Tensor],
    weights: list[Tensor],
    lengths: Tensor | None,
    *,
    mode: str,
    is_bidirec: bool,
    num_layers: int,
    dropout_prob: float,
    is_test: bool,
) -> Any:
    """`weights` has the two matrices of each cell, and then the two biases of each."""
    directions = 2 if is_bidirec else 1
    count = 2 * num_layers * directions
    matrices, biases = weights[:count], [*weights[count:], *[None] * len(weights)]
    cells: Any = [(*matrices[at : at + 2], *biases[at : at + 2], None) for at in range(0, len(matrices), 2)]
    out, final = stacked_recurrence(x, states, cells, mode, lengths, True, directions, 0 if is_test else dropout_prob)
    return out, None, list(final)


def _written(array: list[Tensor], x: Tensor, at: int) -> list[Tensor]:
    if not 0 <= at <= len(array):
        raise out_of_range(f"The model writes at position {at} of an array of {len(array)} tensors")
    return [*array[:at], x, *array[at + 1 :]]


def _joined(array: list[Tensor], *, axis: int, use_stack: bool) -> tuple[Tensor, Tensor]:
    sizes = ops.to_tensor([1 if use_stack else x._shape[axis] for x in array], "int32")
    return (ops.stack if use_stack else ops.concat)(array, axis), sizes


def _complex_to_complex(x: Tensor, *, axes: list[int], norm: str, forward: bool) -> Tensor:
    return (fft.fftn if forward else fft.ifftn)(x, None, axes, norm)


def _real_to_complex(x: Tensor, *, axes: list[int], norm: str, forward: bool, onesided: bool) -> Tensor:
    if not onesided:
        return _complex_to_complex(x, axes=axes, norm=norm, forward=forward)
    return (fft.rfftn if forward else fft.ihfftn)(x, None, axes, norm)


def _complex_to_real(x: Tensor, *, axes: list[int], norm: str, forward: bool, last_dim_size: int) -> Tensor:
    sizes = [*[x._shape[axis] for axis in axes[:-1]], last_dim_size] if last_dim_size else None
    return (fft.hfftn if forward else fft.irfftn)(x, sizes, axes, norm)


def _sequence_mask(x: Tensor, length: int, *, dtype: str) -> Tensor:
    return F.sequence_mask(x, None if length < 0 else length, dtype)


_FOURIER = "x; axes norm=normalization forward"

ROWS = {
    "rnn": Row(
        _rnn,
        "x pre_state weight_list sequence_length; mode is_bidirec num_layers dropout_prob is_test",
        3,
    ),
    "sequence_mask": Row(_sequence_mask, "x max_len:int; dtype=out_dtype"),
    "gather_tree": Row(F.gather_tree, "ids parents"),
    "viterbi_decode": Row(viterbi_decode, "potentials transition_params lengths; include_bos_eos_tag", 2),
    "create_array": Row(list, ""),
    "assign_array": Row(unchanged),
    "array_length": Row(lambda array: ops.to_tensor([len(array)], "int64")),
    "array_write": Row(_written, "array x i:int"),
    **dict.fromkeys(("array_read", "slice_array_dense"), Row(lambda array, at: array[at], "array i:int")),
    "array_pop": Row(popped, "input; index", 2),
    "array_to_tensor": Row(_joined, "x; axis use_stack", 2),
    **namesakes(signal, "overlap_add", "x; hop_length axis"),
    "frame": Row(signal.frame, "x; frame_length hop_length axis"),
    "stft": Row(partial(signal.stft, center=False), "x window=window; n_fft hop_length normalized onesided"),
    "fft_c2c": Row(_complex_to_complex, _FOURIER),
    "fft_r2c": Row(_real_to_complex, f"{_FOURIER} onesided"),
    "fft_c2r": Row(_complex_to_real, f"{_FOURIER} last_dim_size"),
}
