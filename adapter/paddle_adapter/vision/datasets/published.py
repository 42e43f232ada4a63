"""What the datasets that come as published files share."""

from __future__ import annotations

import io
import os
import tarfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from PIL import Image

from paddle_adapter.io import Dataset
from paddle_adapter.tensor import get_default_dtype
from paddle_adapter.utils.archives import whole_tar
from paddle_adapter.vision.image import checked_backend

Transform: TypeAlias = Callable[[Any], Any] | None
DATA_HOME = os.path.expanduser("~/.cache/paddle/dataset")


def located(path: str | None, download: bool, url: str, md5: str, folder: str) -> str:
    """`path`, or else that of the published file in the cache, which is fetched if need be."""
    if path:
        return os.fspath(path)
    if not download:
        raise AssertionError(f"Give the path of {url.rpartition('/')[2]}, or pass download=True")
    from paddle_adapter.utils.download import get_path_from_url

    return get_path_from_url(url, os.path.join(DATA_HOME, folder), md5, decompress=False)


class Archive:
    """The files of a tar archive, or of a folder. It keeps nothing open, so that loader workers can share it."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.files: dict[str, Any]
        if os.path.isdir(path):
            self.files = {file.relative_to(path).as_posix(): file for file in Path(path).rglob("*") if file.is_file()}
            return
        with whole_tar(path) as tar:
            self.files = {member.name.removeprefix("./"): member for member in tar if member.isfile()}

    def read(self, *names: str) -> list[io.BytesIO]:
        if missing := [name for name in names if name not in self.files]:
            raise FileNotFoundError(f"{self.path} lacks {missing[0]}")
        if os.path.isdir(self.path):
            return [io.BytesIO(self.files[name].read_bytes()) for name in names]
        with tarfile.open(self.path) as tar:
            return [io.BytesIO(tar.extractfile(self.files[name]).read()) for name in names]  # type: ignore[union-attr]


class PublishedDataset(Dataset):
    """Gives PIL images, or with the backend "cv2", ndarrays that end in the default dtype."""

    def __init__(self, mode: str, modes: Sequence[str], transform: Transform, backend: str | None) -> None:
        if mode.lower() not in modes:
            raise AssertionError(f"The mode of {type(self).__name__} is one of {list(modes)}, not {mode!r}")
        self.mode, self.transform = mode.lower(), transform
        self.backend, self.dtype = checked_backend(backend, ("pil", "cv2")), get_default_dtype()

    def _served(self, image: Any) -> Any:
        if self.backend == "cv2":
            image = np.array(image)
        elif isinstance(image, np.ndarray):
            image = Image.fromarray(image.astype(np.uint8))
        if self.transform is not None:
            image = self.transform(image)
        return image.astype(self.dtype) if self.backend == "cv2" else image
