"""The best sequence of tags under a linear-chain model."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import Array, Tensor, any_true, as_int, fresh_size, fused, invalid, op
from paddle_adapter.nn import Layer


def _like_decoded(potentials: Array, moves: Array, lengths: Array, include_bos_eos_tag: bool) -> tuple[Array, Array]:
    return potentials.like(potentials.shape[:1]), potentials.like((potentials.shape[0], fresh_size()), "int64")


@fused("viterbi", like=_like_decoded)
def _decoded(potentials: Tensor, moves: Tensor, lengths: Tensor, *, include_bos_eos_tag: bool) -> tuple[Tensor, Tensor]:
    longest, ends = as_int(ops.max(lengths), "A length"), ops.unsqueeze(lengths, 1)
    best, origins = potentials[:, 0] + (moves[-1] if include_bos_eos_tag else 0), []
    arriving = moves.mT.contiguous()
    for step in range(1, longest):
        scores = ops.unsqueeze(best, 1) + arriving
        origins.append(ops.argmax(scores, -1, True))
        reached = ops.take_along_axis(scores, origins[-1], -1, False)[..., 0] + potentials[:, step]
        best = ops.where(ends > step, reached, best)
    best = best + (moves[-2] if include_bos_eos_tag else 0)
    tag, path = ops.argmax(best, -1, True), []
    for step in range(longest - 1, -1, -1):
        path.append(ops.where(ends > step, tag, 0))
        if step:
            tag = ops.where(ends > step, ops.take_along_axis(origins[step - 1][..., 0], tag, 1, False), tag)
    return ops.max(best, -1), ops.concat(path[::-1], 1) if path else tag[:, :0]


@op
def viterbi_decode(
    potentials: Tensor,
    transition_params: Tensor,
    lengths: Tensor,
    include_bos_eos_tag: bool = True,
    name: str | None = None,
) -> tuple[Tensor, Tensor]:
    """The best score and tags of each sequence of `potentials` [batch, length, tags]; tags past its end are 0.

    With `include_bos_eos_tag`, the last row of `transition_params` scores the first tag, and the row before the last.
    """
    shape, moves = potentials._shape, transition_params.detach()
    if len(shape) != 3 or moves.ndim != 2 or moves._shape[0] != shape[2] or moves._shape[1] != shape[2]:
        raise invalid(f"viterbi_decode got potentials {list(shape)} and transitions {list(moves._shape)}")
    if lengths.ndim != 1 or lengths._shape[0] != shape[0] or any_true((lengths < 0) | (lengths > shape[1])):
        raise invalid(f"viterbi_decode needs {shape[0]} lengths from 0 to {shape[1]}")
    return _decoded(potentials.detach(), moves, lengths, include_bos_eos_tag=include_bos_eos_tag)


class ViterbiDecoder(Layer):
    """`viterbi_decode` with these transitions."""

    def __init__(self, transitions: Tensor, include_bos_eos_tag: bool = True, name: str | None = None) -> None:
        super().__init__()
        self.transitions, self.include_bos_eos_tag, self.name = transitions, include_bos_eos_tag, name

    def forward(self, potentials: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        return viterbi_decode(potentials, self.transitions, lengths, self.include_bos_eos_tag)
