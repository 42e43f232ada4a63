"""Oxford's 102 flowers."""

from __future__ import annotations

import os
import tarfile
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from paddle_adapter.vision.datasets.published import PublishedDataset, Transform, located
from paddle_backends.quiet import imported

_SITE = "http://paddlemodels.bj.bcebos.com/flowers"
_FILES = {
    "102flowers.tgz": "52808999861908f626f3c1f4e79d11fa",
    "imagelabels.mat": "e0620be6f572b9609742df49c70aed4d",
    "setid.mat": "a5357ecc9cb78c4bef273ce3793fc85c",
}
# Paddle trains on the larger set, which was published for testing.
_SETS = {"train": "tstid", "valid": "valid", "test": "trnid"}


def _unpacked(path: str) -> str:
    """The folder beside the archive whose `jpg` holds its images, all of them or none."""
    if os.path.isdir(path):
        return path
    folder = Path(path).with_suffix("") if Path(path).suffix else Path(f"{path}_files")
    if not (folder / "jpg").exists():
        folder.mkdir(exist_ok=True)
        with tarfile.open(path) as tar, tempfile.TemporaryDirectory(dir=folder) as draft:
            tar.extractall(draft, filter="data")
            if not Path(draft, "jpg").is_dir():
                raise ValueError(f"{path} has no folder named jpg")
            Path(draft, "jpg").rename(folder / "jpg")
    return str(folder)


class Flowers(PublishedDataset):
    """Photographs of flowers, as (image, label of shape [1]). Labels start at 1."""

    def __init__(
        self,
        data_file: str | None = None,
        label_file: str | None = None,
        setid_file: str | None = None,
        mode: str = "train",
        transform: Transform = None,
        download: bool = True,
        backend: str | None = None,
    ) -> None:
        loadmat = imported("scipy.io").loadmat
        super().__init__(mode, list(_SETS), transform, backend)
        images, labels, sets = [
            located(path, download, f"{_SITE}/{name}", md5, "flowers")
            for path, (name, md5) in zip((data_file, label_file, setid_file), _FILES.items())
        ]
        self.labels, self.indexes = loadmat(labels)["labels"].ravel(), loadmat(sets)[_SETS[self.mode]].ravel()
        self.data_path = _unpacked(images)

    def __getitem__(self, idx: int) -> tuple[Any, np.ndarray]:
        number = int(self.indexes[idx])
        image = Image.open(os.path.join(self.data_path, "jpg", f"image_{number:05}.jpg"))
        return self._served(image), np.array([self.labels[number - 1]], np.int64)

    def __len__(self) -> int:
        return len(self.indexes)
