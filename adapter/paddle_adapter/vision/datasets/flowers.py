"""Oxford's 102 flowers."""

from __future__ import annotations

import os
import tempfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from paddle_adapter.dataset.common import located
from paddle_adapter.utils.archives import whole_tar
from paddle_adapter.vision.datasets.published import PublishedDataset, Transform
from paddle_adapter.vision.image import decoded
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
        with whole_tar(path) as tar, tempfile.TemporaryDirectory(dir=folder) as draft:
            tar.extractall(draft, filter="data")
            if not Path(draft, "jpg").is_dir():
                raise ValueError(f"{path} has no folder named jpg")
            Path(draft, "jpg").rename(folder / "jpg")
    return str(folder)


def _vector(path: str, name: str) -> np.ndarray:
    matlab = imported("scipy.io.matlab")
    with open(path, "rb") as file:
        try:
            return matlab.loadmat(file)[name].ravel()
        except (matlab.MatReadError, OSError, LookupError, TypeError, ValueError, zlib.error) as error:
            raise ValueError(f"{path} is not a whole MATLAB file that holds {name!r}: {error!r}") from error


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
        super().__init__(mode, list(_SETS), transform, backend)
        images, labels, sets = [
            located(path, download, f"{_SITE}/{name}", md5, "flowers")
            for path, (name, md5) in zip((data_file, label_file, setid_file), _FILES.items())
        ]
        self.labels, self.indexes = _vector(labels, "labels"), _vector(sets, _SETS[self.mode])
        self.data_path = _unpacked(images)

    def __getitem__(self, idx: int) -> tuple[Any, np.ndarray]:
        number = int(self.indexes[idx])
        image = decoded(os.path.join(self.data_path, "jpg", f"image_{number:05}.jpg"))
        return self._served(image), np.array([self.labels[number - 1]], np.int64)

    def __len__(self) -> int:
        return len(self.indexes)
