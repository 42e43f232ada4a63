"""MNIST and Fashion-MNIST."""

from __future__ import annotations

import gzip
import math
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from paddle_adapter.dataset.common import located
from paddle_adapter.vision.datasets.published import PublishedDataset, Transform


def _read_idx(path: str, rank: int) -> np.ndarray:
    """The bytes of an IDX file with `rank` axes, gzipped or not."""
    data, start = Path(path).read_bytes(), 4 + 4 * rank
    try:
        data = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
    except (OSError, EOFError, zlib.error) as error:
        raise ValueError(f"{path} is a damaged gzip file: {error}") from error
    if data[:4] != bytes([0, 0, 8, rank]) or len(data) < start:
        raise ValueError(f"{path} is not an IDX file of {'labels' if rank == 1 else 'images'}")
    shape = np.frombuffer(data, ">u4", rank, 4).tolist()
    if len(data) - start < math.prod(shape):
        raise ValueError(f"{path} is cut short: it has {len(data) - start} bytes for the shape {shape}")
    return np.frombuffer(data, np.uint8, math.prod(shape), start).reshape(shape)


class MNIST(PublishedDataset):
    """Handwritten digits, as (image, label of shape [1])."""

    NAME = "mnist"
    URL_PREFIX = "https://dataset.bj.bcebos.com/mnist/"
    _CHECKSUMS = {
        "train": ("f68b3c2dcbeaaa9fbdd348bbdeb94873", "d53e105ee54ea40749a09fcbcd1e9432"),
        "test": ("9fb629c4189551a2d022fa330f9573f3", "ec29112dd5afa0611ce80d1b7f02629c"),
    }

    def __init__(
        self,
        image_path: str | None = None,
        label_path: str | None = None,
        mode: str = "train",
        transform: Transform = None,
        download: bool = True,
        backend: str | None = None,
    ) -> None:
        super().__init__(mode, ("train", "test"), transform, backend)
        stem, md5s = self.URL_PREFIX + ("train" if self.mode == "train" else "t10k"), self._CHECKSUMS[self.mode]
        self.image_path = located(image_path, download, f"{stem}-images-idx3-ubyte.gz", md5s[0], self.NAME)
        self.label_path = located(label_path, download, f"{stem}-labels-idx1-ubyte.gz", md5s[1], self.NAME)
        images, labels = _read_idx(self.image_path, 3), _read_idx(self.label_path, 1)
        if len(images) != len(labels):
            raise ValueError(f"{self.image_path} has {len(images)} images, but {self.label_path} {len(labels)} labels")
        self._size = images.shape[1:]
        self.images = list(images.reshape(len(images), math.prod(self._size)).astype(np.float32))
        self.labels = list(labels.astype(np.int64)[:, None])

    def __getitem__(self, idx: int) -> tuple[Any, np.ndarray]:
        return self._served(self.images[idx].reshape(self._size)), np.array(self.labels[idx], np.int64)

    def __len__(self) -> int:
        return len(self.labels)


class FashionMNIST(MNIST):
    """Pictures of clothes, laid out as MNIST is."""

    NAME = "fashion-mnist"
    URL_PREFIX = "https://dataset.bj.bcebos.com/fashion_mnist/"
    _CHECKSUMS = {
        "train": ("8d4fb7e6c68d591d4c3dfef9ec88bf0d", "25c81989df183df01b3e8a0aad5dffbe"),
        "test": ("bef4ecab320f06d8554ea6380940ec79", "bb300cfdad3c16e7a12a480ee83cd310"),
    }
