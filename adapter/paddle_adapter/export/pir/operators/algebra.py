"""Products, decompositions and Fourier transforms."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_type, certainly, largest
from paddle_adapter.export.pir.operators.emitting import emit, flags_as_integers, only_for, plain
from paddle_adapter.export.rewrites.layout import call, expanded
from paddle_adapter.export.writing import Writer, Writing, like_of


def _matmul(w: Writing, out: Tensor, x: Tensor, y: Tensor, flip_x: bool, flip_y: bool, dtype: Any) -> Any:
    return emit(
        w, "matmul", out, x, y, transpose_x=bool(flip_x and x.ndim > 1), transpose_y=bool(flip_y and y.ndim > 1)
    )


def _in_one_batch(out: Tensor, *matrices: Tensor) -> list[Tensor]:
    return [expanded(x, (*out._shape[:-2], *x._shape[-2:])) for x in matrices]


def _substituted(w: Writing, out: Tensor, x: Tensor, y: Tensor, *, upper: bool, unit: bool = False) -> Any:
    settings = {"upper": bool(upper), "transpose": False, "unitriangular": bool(unit)}
    return emit(w, "triangular_solve", out, *_in_one_batch(out, x, y), **settings)


def _log_determinant(w: Writing, outs: tuple[Tensor, Tensor], x: Tensor) -> Any:
    both = emit(w, "slogdet", like_of(x, (2, *x._shape[:-2])), x)
    return both[0], both[1]


def _fitted(x: Tensor, axis: int, size: Any) -> Tensor:
    """Cut, or padded with zeros."""
    if certainly(x._shape[axis] == size):
        return x
    if not certainly(x._shape[axis] >= size):
        gap = (*x._shape[:axis], largest(size - x._shape[axis], 1), *x._shape[axis + 1 :])
        x = ops.concat([x, ops.zeros(gap, x.dtype)], axis)
    return call("sliced", x, key=(*[slice(None)] * axis, slice(0, size), ...))


def _transformed(w: Writing, out: Tensor, x: Tensor, *, kind: str, sizes: Any, axes: Sequence[int], norm: str) -> Any:
    for axis, size in zip(axes, sizes):
        x = _fitted(x, axis, size // 2 + 1 if kind == "irfftn" and axis == axes[-1] else size)
    settings = {"axes": list(axes), "normalization": norm, "forward": kind in ("fftn", "rfftn")}
    if kind == "rfftn":
        return emit(w, "fft_r2c", out, x, onesided=True, **settings)
    x = x if x.dtype.kind == "c" else ops.complex(x, ops.zeros_like(x))
    if kind != "irfftn":
        return emit(w, "fft_c2c", out, as_type(x, out.dtype), **settings)
    is_even = certainly(sizes[-1] % 2 == 0)  # which is what 0 means
    return emit(w, "fft_c2r", out, x, last_dim_size=0 if is_even else sizes[-1], **settings)


WRITERS: dict[str, Writer] = {
    "matmul": flags_as_integers(_matmul),
    "inverse": plain("inverse"),
    "determinant": plain("det"),
    "log_determinant": _log_determinant,
    "solved": only_for("f", lambda w, out, x, y: emit(w, "solve", out, *_in_one_batch(out, x, y))),
    "substituted": _substituted,
    "cholesky": only_for("f", plain("cholesky", upper=False)),
    "qr": lambda w, outs, x, *, complete: emit(w, "qr", outs, x, mode="complete" if complete else "reduced"),
    "svd": lambda w, outs, x, *, full: emit(w, "svd", outs, x, full_matrices=bool(full)),
    "singular_values": lambda w, out, x: (
        emit(w, "svdvals", out, x) if x.dtype.kind == "f" else call("svd", x, full=False)[1]
    ),
    "eigh": lambda w, outs, x, *, upper: emit(w, "eigh", outs, x, UPLO="U" if upper else "L"),
    "eigvalsh": lambda w, out, x, *, upper: emit(w, "eigh", (out, x), x, UPLO="U" if upper else "L")[0],
    "eig": plain("eig"),
    "eigvals": plain("eigvals"),
    "lu": plain("lu", pivot=True),
    "transformed": _transformed,
}
