"""Image files as tensors."""

from __future__ import annotations

import io

import numpy as np

from paddle_adapter.core import (
    Array,
    Backend,
    DataType,
    Tensor,
    creation,
    current_backend,
    fresh_size,
    invalid,
    op,
    primitive,
)

__all__ = ["decode_jpeg", "read_file"]

_MODES = {"unchanged": None, "gray": "L", "rgb": "RGB"}


@creation("read_file", draws=True, like=lambda array, **_: array.like((fresh_size(),)))
def _contents(b: Backend, shape: tuple[()], dtype: DataType, filename: str) -> Array:
    """The file decides the shape, and may change between runs."""
    return b.from_host(np.fromfile(filename, dtype.label))


@op
def read_file(filename: str, name: str | None = None) -> Tensor:
    """The bytes of a file, as uint8."""
    return _contents(current_backend(), (), DataType.UINT8, filename)


def _like_decoded(x: Array, mode: str) -> Array:
    return x.like(({"gray": 1, "rgb": 3}.get(mode, fresh_size()), fresh_size(), fresh_size()))


@primitive(like=_like_decoded)
def _decoded_jpeg(b: Backend, x: Array, *, mode: str) -> Array:
    from PIL import Image

    try:
        with Image.open(io.BytesIO(b.to_host(x).tobytes()), formats=["JPEG"]) as image:
            pixels = np.asarray(image.convert(_MODES[mode] or ("L" if image.mode == "L" else "RGB")))
    except OSError as error:
        raise invalid(f"decode_jpeg got bytes that are not a whole JPEG image: {error}") from error
    return b.from_host(np.atleast_3d(pixels).transpose(2, 0, 1).copy())


@op
def decode_jpeg(x: Tensor, mode: str = "unchanged", name: str | None = None) -> Tensor:
    """The uint8 image [C, H, W] that these bytes encode, "unchanged" or converted to "gray" or "rgb"."""
    if mode not in _MODES or x.dtype is not DataType.UINT8:
        raise invalid(f"decode_jpeg needs uint8 bytes and a mode among {list(_MODES)}, not {x.dtype} and {mode!r}")
    return _decoded_jpeg(x, mode=mode)
