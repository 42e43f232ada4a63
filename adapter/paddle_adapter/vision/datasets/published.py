"""What the datasets that come as published files share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from PIL import Image

from paddle_adapter.dataset.common import checked_mode
from paddle_adapter.io import Dataset
from paddle_adapter.tensor import get_default_dtype
from paddle_adapter.vision.image import checked_backend

Transform: TypeAlias = Callable[[Any], Any] | None


class PublishedDataset(Dataset):
    """Gives PIL images, or with the backend "cv2", ndarrays that end in the default dtype."""

    def __init__(self, mode: str, modes: Sequence[str], transform: Transform, backend: str | None) -> None:
        self.mode, self.transform = checked_mode(self, mode, *modes), transform
        self.backend, self.dtype = checked_backend(backend, ("pil", "cv2")), get_default_dtype()

    def _served(self, image: Any) -> Any:
        if self.backend == "cv2":
            image = np.array(image)
        elif isinstance(image, np.ndarray):
            image = Image.fromarray(image.astype(np.uint8))
        if self.transform is not None:
            image = self.transform(image)
        return image.astype(self.dtype) if self.backend == "cv2" else image
