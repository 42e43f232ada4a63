"""The segmentation part of Pascal VOC 2012."""

from __future__ import annotations

from typing import Any

import numpy as np

from paddle_adapter.dataset.archive import Archive
from paddle_adapter.dataset.common import located
from paddle_adapter.vision.datasets.published import PublishedDataset, Transform
from paddle_adapter.vision.image import decoded

VOC_URL = "https://dataset.bj.bcebos.com/voc/VOCtrainval_11-May-2012.tar"
VOC_MD5 = "6cd6e144f989b92b3379bac3b3de84fd"
_ROOT = "VOCdevkit/VOC2012"
_SETS = {"train": "trainval", "valid": "val", "test": "train"}


class VOC2012(PublishedDataset):
    """Photographs with the class of each pixel, as (image, mask). Only the image is transformed."""

    def __init__(
        self,
        data_file: str | None = None,
        mode: str = "train",
        transform: Transform = None,
        download: bool = True,
        backend: str | None = None,
    ) -> None:
        super().__init__(mode, list(_SETS), transform, backend)
        self.data_file = located(data_file, download, VOC_URL, VOC_MD5, "voc2012")
        self._archive = Archive(self.data_file)
        (listing,) = self._archive.read(f"{_ROOT}/ImageSets/Segmentation/{_SETS[self.mode]}.txt")
        names = list(filter(None, map(str.strip, listing.read().decode("utf-8-sig").splitlines())))
        self.data = [f"{_ROOT}/JPEGImages/{name}.jpg" for name in names]
        self.labels = [f"{_ROOT}/SegmentationClass/{name}.png" for name in names]

    def __getitem__(self, idx: int) -> tuple[Any, Any]:
        names = self.data[idx], self.labels[idx]
        image, mask = map(decoded, self._archive.read(*names), [f"{name} in {self.data_file}" for name in names])
        return self._served(image), np.array(mask, self.dtype) if self.backend == "cv2" else mask

    def __len__(self) -> int:
        return len(self.data)
