"""The primitive behind `paddle.fft` and the short-time transforms."""

from __future__ import annotations

from paddle_adapter.core import Array, Backend, Tensor, arange_on, as_type, native, primitive, reshaped
from paddle_adapter.core.dtypes import complex_dtype, dtype_of, real_dtype
from paddle_adapter.tensor.linalg.matrices import is_hollow
from paddle_adapter.tensor.linalg.matrix_product import Shape
from paddle_adapter.tensor.manipulation.slices import padded
from paddle_backends.extras import fourier

OPPOSITE_NORM = {"backward": "forward", "ortho": "ortho", "forward": "backward"}
_ADJOINT = {"fftn": "ifftn", "ifftn": "fftn", "rfftn": "ifftn", "irfftn": "rfftn"}


def _gradient(g: Tensor, x_shape: Shape, kind: str, sizes: Shape, axes: Shape, norm: str) -> Tensor:
    out = transformed(g, kind=_ADJOINT[kind], sizes=sizes, axes=axes, norm=OPPOSITE_NORM[norm])
    if kind == "irfftn":  # most bins also stand for their mirror images
        bins = arange_on(g._backend, out._shape[axes[-1]])
        weights = as_type((bins > 0) & (bins * 2 < sizes[-1]), g.dtype) + 1
        out = out * reshaped(weights, (*weights._shape, *[1] * (g.ndim - 1 - axes[-1])))
    return out if out._shape == x_shape else padded(out, [(0, want - has) for want, has in zip(x_shape, out._shape)])


@primitive(_gradient, wide=True)
def transformed(b: Backend, x: Array, *, kind: str, sizes: Shape, axes: Shape, norm: str) -> Array:
    """fftn, ifftn, rfftn or irfftn, of a signal that is cut or padded with zeros to `sizes` on `axes`."""
    if not is_hollow(b, x) and 0 not in sizes:
        return fourier.transform(b, kind, x, sizes, axes, norm)
    shape, dtype = list(x.shape), complex_dtype(dtype_of(b, x.dtype))
    for axis, size in zip(axes, sizes):
        shape[axis] = size // 2 + 1 if kind == "rfftn" and axis == axes[-1] and not size == 0 else size
    return b.xp.zeros(tuple(shape), dtype=native(b, real_dtype(dtype) if kind == "irfftn" else dtype))
