"""The transforms: complex, of real signals, and of Hermitian ones, over one, two or many axes."""

from __future__ import annotations

from collections.abc import Sequence

from paddle_adapter.core import Tensor, as_axis, as_int, as_ints, as_type, check_kind, invalid, op
from paddle_adapter.core.dtypes import default_dtype
from paddle_adapter.tensor.linalg.fourier import OPPOSITE_NORM, transformed
from paddle_adapter.tensor.linalg.matrix_product import Shape, conjugate

Ints = Sequence[int] | None

_AXES_AS_DIM = {"dim": "axes"}


def _transform(name: str, kind: str, x: Tensor, sizes: Shape | None, axes: Shape, norm: str) -> Tensor:
    if norm not in OPPOSITE_NORM:
        raise invalid(f"{name} needs norm to be forward, backward or ortho, but got {norm!r}")
    if x.dtype.kind != "f":
        check_kind(name, x, "bi" if kind in ("rfftn", "ihfftn") else "bic")
        x = x if x.dtype.kind == "c" else as_type(x, default_dtype())
    if sizes is None:
        shape = x._array.shape
        last = shape[axes[-1]]
        if kind in ("irfftn", "hfftn") and not last == 0:
            last = 2 * (last - 1)
        sizes = (last,) if len(axes) == 1 else (*[shape[axis] for axis in axes[:-1]], last)
    elif any([size <= 0 for size in sizes]):
        raise invalid(f"{name} needs positive lengths, but got {list(sizes)}")
    # The Hermitian transforms are the real ones with time and frequency exchanged.
    if kind == "hfftn":
        return transformed(conjugate(x), kind="irfftn", sizes=sizes, axes=axes, norm=OPPOSITE_NORM[norm])
    if kind == "ihfftn":
        return conjugate(transformed(x, kind="rfftn", sizes=sizes, axes=axes, norm=OPPOSITE_NORM[norm]))
    return transformed(x, kind=kind, sizes=sizes, axes=axes, norm=norm)


def _over_one(name: str, x: Tensor, n: int | None, axis: int | None, norm: str) -> Tensor:
    rank = x.ndim
    if not rank:
        raise invalid(f"{name} needs a tensor of 1 or more dimensions")
    sizes = None if n is None else (as_int(n, f"The length of {name}"),)
    return _transform(name, name + "n", x, sizes, (as_axis(-1 if axis is None else axis, rank, name),), norm)


def _over_many(name: str, x: Tensor, s: Ints, axes: Ints, norm: str) -> Tensor:
    rank, two = x.ndim, name[-1] == "2"
    sizes = None if s is None else as_ints(s, "The lengths of a Fourier transform")
    given = range(-(rank if sizes is None else len(sizes)), 0) if axes is None else axes
    chosen = tuple([as_axis(axis, rank, name) for axis in as_ints(given, "The axes of a Fourier transform")])
    if not 0 < len(set(chosen)) == len(chosen) <= rank or (two and (rank < 2 or (axes and len(chosen) != 2))):
        raise invalid(f"{name} needs {2 if two else 'one or more'} different axes, but got {list(given)} of {rank}")
    if sizes is not None and len(sizes) != (2 if two else len(chosen)):
        raise invalid(f"{name} needs one length for each axis, but got {list(sizes)} for {list(given)}")
    return _transform(name, name[:-1] + "n", x, sizes, chosen, norm)


@op
def fft(x: Tensor, n: int | None = None, axis: int = -1, norm: str = "backward", name: str | None = None) -> Tensor:
    """The discrete Fourier transform, along one axis."""
    return _over_one("fft", x, n, axis, norm)


@op(aliases=_AXES_AS_DIM)
def fft2(x: Tensor, s: Ints = None, axes: Ints = (-2, -1), norm: str = "backward", name: str | None = None) -> Tensor:
    """The discrete Fourier transform, over two axes."""
    return _over_many("fft2", x, s, axes, norm)


@op(aliases=_AXES_AS_DIM)
def fftn(x: Tensor, s: Ints = None, axes: Ints = None, norm: str = "backward", name: str | None = None) -> Tensor:
    """The discrete Fourier transform, over several axes."""
    return _over_many("fftn", x, s, axes, norm)


@op
def ifft(x: Tensor, n: int | None = None, axis: int = -1, norm: str = "backward", name: str | None = None) -> Tensor:
    """The inverse of `fft`, along one axis."""
    return _over_one("ifft", x, n, axis, norm)


@op(aliases=_AXES_AS_DIM)
def ifft2(x: Tensor, s: Ints = None, axes: Ints = (-2, -1), norm: str = "backward", name: str | None = None) -> Tensor:
    """The inverse of `fft2`, over two axes."""
    return _over_many("ifft2", x, s, axes, norm)


@op(aliases=_AXES_AS_DIM)
def ifftn(x: Tensor, s: Ints = None, axes: Ints = None, norm: str = "backward", name: str | None = None) -> Tensor:
    """The inverse of `fftn`, over several axes."""
    return _over_many("ifftn", x, s, axes, norm)


@op
def rfft(x: Tensor, n: int | None = None, axis: int = -1, norm: str = "backward", name: str | None = None) -> Tensor:
    """The non-negative frequencies of a real signal, along one axis."""
    return _over_one("rfft", x, n, axis, norm)


@op(aliases=_AXES_AS_DIM)
def rfft2(x: Tensor, s: Ints = None, axes: Ints = (-2, -1), norm: str = "backward", name: str | None = None) -> Tensor:
    """The non-negative frequencies of a real signal, over two axes."""
    return _over_many("rfft2", x, s, axes, norm)


@op(aliases=_AXES_AS_DIM)
def rfftn(x: Tensor, s: Ints = None, axes: Ints = None, norm: str = "backward", name: str | None = None) -> Tensor:
    """The non-negative frequencies of a real signal, over several axes."""
    return _over_many("rfftn", x, s, axes, norm)


@op
def irfft(x: Tensor, n: int | None = None, axis: int = -1, norm: str = "backward", name: str | None = None) -> Tensor:
    """The real signal with these non-negative frequencies, along one axis."""
    return _over_one("irfft", x, n, axis, norm)


@op(aliases=_AXES_AS_DIM)
def irfft2(x: Tensor, s: Ints = None, axes: Ints = (-2, -1), norm: str = "backward", name: str | None = None) -> Tensor:
    """The real signal with these non-negative frequencies, over two axes."""
    return _over_many("irfft2", x, s, axes, norm)


@op(aliases=_AXES_AS_DIM)
def irfftn(x: Tensor, s: Ints = None, axes: Ints = None, norm: str = "backward", name: str | None = None) -> Tensor:
    """The real signal with these non-negative frequencies, over several axes."""
    return _over_many("irfftn", x, s, axes, norm)


@op
def hfft(x: Tensor, n: int | None = None, axis: int = -1, norm: str = "backward", name: str | None = None) -> Tensor:
    """The real spectrum of a Hermitian signal, given its first half, along one axis."""
    return _over_one("hfft", x, n, axis, norm)


@op(aliases=_AXES_AS_DIM)
def hfft2(x: Tensor, s: Ints = None, axes: Ints = (-2, -1), norm: str = "backward", name: str | None = None) -> Tensor:
    """The real spectrum of a Hermitian signal, given its first half, over two axes."""
    return _over_many("hfft2", x, s, axes, norm)


@op(aliases=_AXES_AS_DIM)
def hfftn(x: Tensor, s: Ints = None, axes: Ints = None, norm: str = "backward", name: str | None = None) -> Tensor:
    """The real spectrum of a Hermitian signal, given its first half, over several axes."""
    return _over_many("hfftn", x, s, axes, norm)


@op
def ihfft(x: Tensor, n: int | None = None, axis: int = -1, norm: str = "backward", name: str | None = None) -> Tensor:
    """The first half of the Hermitian signal with this real spectrum, along one axis."""
    return _over_one("ihfft", x, n, axis, norm)


@op(aliases=_AXES_AS_DIM)
def ihfft2(x: Tensor, s: Ints = None, axes: Ints = (-2, -1), norm: str = "backward", name: str | None = None) -> Tensor:
    """The first half of the Hermitian signal with this real spectrum, over two axes."""
    return _over_many("ihfft2", x, s, axes, norm)


@op(aliases=_AXES_AS_DIM)
def ihfftn(x: Tensor, s: Ints = None, axes: Ints = None, norm: str = "backward", name: str | None = None) -> Tensor:
    """The first half of the Hermitian signal with this real spectrum, over several axes."""
    return _over_many("ihfftn", x, s, axes, norm)
