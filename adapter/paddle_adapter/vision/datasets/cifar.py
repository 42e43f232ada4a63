"""CIFAR-10 and CIFAR-100."""

from __future__ import annotations

import io
import pickle
from pathlib import PurePosixPath
from typing import Any

import numpy as np

from paddle_adapter.dataset.archive import Archive
from paddle_adapter.dataset.common import located
from paddle_adapter.framework.io.source import Source
from paddle_adapter.framework.io.unpickler import Unpickler
from paddle_adapter.vision.datasets.published import PublishedDataset, Transform


class Cifar10(PublishedDataset):
    """Colour images of 32 by 32 in ten classes, as (image, label). Its pickles are read without running code."""

    data_url = "https://dataset.bj.bcebos.com/cifar/cifar-10-python.tar.gz"
    data_md5 = "c58f30108f718f92721af3b95e74349a"
    _BATCHES, _LABELS = {"train": "data_batch", "test": "test_batch"}, "labels"

    def __init__(
        self,
        data_file: str | None = None,
        mode: str = "train",
        transform: Transform = None,
        download: bool = True,
        backend: str | None = None,
    ) -> None:
        super().__init__(mode, list(self._BATCHES), transform, backend)
        self.data_file = located(data_file, download, self.data_url, self.data_md5, "cifar")
        archive, prefix = Archive(self.data_file), self._BATCHES[self.mode]
        names = sorted(name for name in archive.files if PurePosixPath(name).name.startswith(prefix))
        if not names:
            raise ValueError(f"{self.data_file} has no file named {prefix}*, so it is not {type(self).__name__}")
        self.data = [sample for name, file in zip(names, archive.read(*names)) for sample in self._samples(name, file)]

    def _samples(self, name: str, file: io.BytesIO) -> list[tuple[np.ndarray, int]]:
        try:
            stored = Unpickler(Source(file), ()).load()
            batch = {key.decode() if isinstance(key, bytes) else key: value for key, value in stored.items()}
            return list(zip(batch["data"], batch[self._LABELS], strict=True))
        except (pickle.UnpicklingError, EOFError, LookupError, AttributeError, ValueError) as error:
            cause = str(error).partition(". If you trust")[0] or "it is cut short"
            raise ValueError(f"{name} in {self.data_file} is not a batch of Python CIFAR: {cause}") from error

    def __getitem__(self, idx: int) -> tuple[Any, np.ndarray]:
        pixels, label = self.data[idx]
        return self._served(np.reshape(pixels, (3, 32, 32)).transpose(1, 2, 0)), np.array(label, np.int64)

    def __len__(self) -> int:
        return len(self.data)


class Cifar100(Cifar10):
    """Colour images of 32 by 32 in a hundred classes, as (image, label)."""

    data_url = "https://dataset.bj.bcebos.com/cifar/cifar-100-python.tar.gz"
    data_md5 = "eb9058c3a382ffc7106e4002c42a8d85"
    _BATCHES, _LABELS = {"train": "train", "test": "test"}, "fine_labels"
