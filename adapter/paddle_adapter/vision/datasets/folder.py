"""Datasets of the files under a folder."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PIL import Image

from paddle_adapter.io import Dataset
from paddle_adapter.vision.datasets.published import Transform
from paddle_adapter.vision.image import decoded, get_image_backend, rgb_array

IMG_EXTENSIONS = (".jpg", ".jpeg", ".png", ".ppm", ".bmp", ".pgm", ".tif", ".tiff", ".webp")


def has_valid_extension(filename: str, extensions: Sequence[str]) -> bool:
    """Whether the name ends in one of `extensions`, in any case."""
    endings = [extensions] if isinstance(extensions, str) else extensions
    return any([filename.lower().endswith(ending.lower()) for ending in endings])


def pil_loader(path: str) -> Image.Image:
    with decoded(path) as image:
        return image.convert("RGB")


def default_loader(path: str) -> Any:
    """An RGB image: an ndarray under the backend "cv2", or else a PIL image."""
    return rgb_array(path) if get_image_backend() == "cv2" else pil_loader(path)


class _Folder(Dataset):
    """A file counts if it passes both `extensions` and `is_valid_file`; with neither, if it is named as an image."""

    def __init__(
        self,
        root: str,
        loader: Callable[[str], Any] | None = None,
        extensions: Sequence[str] | None = None,
        transform: Transform = None,
        is_valid_file: Callable[[str], bool] | None = None,
    ) -> None:
        self.root, self.loader, self.transform = root, loader or default_loader, transform
        self.extensions = IMG_EXTENSIONS if extensions is None and is_valid_file is None else extensions

        def files_under(folder: str) -> list[str]:
            # A name that starts with "._" holds macOS's notes on another file.
            found = [
                os.path.join(parent, name)
                for parent, _, names in sorted(os.walk(folder, followlinks=True))
                for name in sorted(names)
                if not name.startswith("._") and (self.extensions is None or has_valid_extension(name, self.extensions))
            ]
            return list(filter(is_valid_file, found))

        self.samples = self._find_samples(os.path.expanduser(root), files_under)
        if not self.samples:
            wanted = f"ending in {', '.join(self.extensions)}" if self.extensions else "valid"
            raise RuntimeError(f"{type(self).__name__} found 0 files {wanted} in the folders under {root}")

    def _find_samples(self, root: str, files_under: Callable[[str], list[str]]) -> list[Any]:
        return files_under(root)

    def _load(self, path: str) -> Any:
        sample = self.loader(path)
        return sample if self.transform is None else self.transform(sample)

    def __len__(self) -> int:
        return len(self.samples)


class ImageFolder(_Folder):
    """The images under `root`, each as a list of one."""

    def __getitem__(self, index: int) -> list[Any]:
        return [self._load(self.samples[index])]


class DatasetFolder(_Folder):
    """The images under the folders of `root`, as (image, class). Each folder is a class, numbered in sorted order."""

    def _find_classes(self, dir: str) -> tuple[list[str], dict[str, int]]:
        classes = sorted(entry.name for entry in Path(dir).iterdir() if entry.is_dir())
        return classes, {name: number for number, name in enumerate(classes)}

    def _find_samples(self, root: str, files_under: Callable[[str], list[str]]) -> list[Any]:
        self.classes, self.class_to_idx = self._find_classes(root)
        numbered = sorted(self.class_to_idx.items())
        samples = [(path, number) for name, number in numbered for path in files_under(os.path.join(root, name))]
        self.targets = [number for _, number in samples]
        return samples

    def __getitem__(self, index: int) -> tuple[Any, int]:
        path, target = self.samples[index]
        return self._load(path), target
