"""Image files as tensors."""

from __future__ import annotations

import io

import numpy as np

from paddle_adapter.core import (
    DataType,
    Tensor,
    constant,
    current_backend,
    fresh_size,
    full_on,
    invalid,
    op,
    to_host,
)

__all__ = ["decode_jpeg", "read_file"]

_MODES = {"unchanged": None, "gray": "L", "rgb": "RGB"}


@op
def read_file(filename: str, name: str | None = None) -> Tensor:
    """The bytes of a file, as uint8."""
    return constant(current_backend(), np.fromfile(filename, np.uint8))


@op
def decode_jpeg(x: Tensor, mode: str = "unchanged", name: str | None = None) -> Tensor:
    """The uint8 image [C, H, W] that these bytes encode, "unchanged" or converted to "gray" or "rgb"."""
    from PIL import Image

    if mode not in _MODES or x.dtype is not DataType.UINT8:
        raise invalid(f"decode_jpeg needs uint8 bytes and a mode among {list(_MODES)}, not {x.dtype} and {mode!r}")
    if not x._backend.holds_data:
        return full_on(
            x._backend, ({"gray": 1, "rgb": 3}.get(mode, fresh_size()), fresh_size(), fresh_size()), 0, x.dtype
        )
    try:
        with Image.open(io.BytesIO(to_host(x).tobytes()), formats=["JPEG"]) as image:
            pixels = np.asarray(image.convert(_MODES[mode] or ("L" if image.mode == "L" else "RGB")))
    except OSError as error:
        raise invalid(f"decode_jpeg got bytes that are not a whole JPEG image: {error}") from error
    return constant(x._backend, np.atleast_3d(pixels).transpose(2, 0, 1))
