"""Opening image files as the kind of image that the process prefers."""

from __future__ import annotations

from typing import Any

import numpy as np
from PIL import Image, ImageOps

from paddle_adapter.tensor import to_tensor

_image_backend = "pil"


def checked_backend(backend: str | None, choices: tuple[str, ...] = ("pil", "cv2", "tensor")) -> str:
    """`backend`, or else the process's, if it is among `choices`."""
    backend = _image_backend if backend is None else backend
    if backend not in choices:
        raise ValueError(f"The image backend must be one of {list(choices)}, not {backend!r}")
    return backend


def set_image_backend(backend: str) -> None:
    """Load images as "pil" images, as ndarrays ("cv2", which needs no OpenCV here) or as "tensor"."""
    global _image_backend
    _image_backend = checked_backend(str(backend))


def get_image_backend() -> str:
    """The kind of image that files are loaded as."""
    return _image_backend


class BadImage(OSError, ValueError):
    """Pillow raises OSError."""


def decoded(file: Any, label: object = None) -> Image.Image:
    """The image in a file, read to its end now, so that an error can name the file."""
    try:
        image = Image.open(file)
        image.load()
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        if getattr(error, "errno", None):  # the system's
            raise
        raise BadImage(f"{label or file} is not a whole image, but cut short or damaged: {error}") from error
    return image


def rgb_array(path: Any) -> np.ndarray:
    """A file's pixels as OpenCV reads them, upright and in 8 bits, but in RGB order."""
    with decoded(path) as stored:
        image = ImageOps.exif_transpose(stored)
    if image.mode.startswith("I;16"):  # Pillow would clip these values, not scale them
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    return np.array(image.convert("RGB"))


def image_load(path: str, backend: str | None = None) -> Any:
    """A file as a PIL image, a BGR array [H, W, 3], or an RGB tensor [3, H, W]."""
    backend = checked_backend(backend)
    if backend == "pil":
        return decoded(path)
    pixels = rgb_array(path)
    return pixels[..., ::-1].copy() if backend == "cv2" else to_tensor(pixels.transpose(2, 0, 1))
