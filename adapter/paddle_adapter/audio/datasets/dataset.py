"""Sound files with labels."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from paddle_adapter.audio.backends.wave_backend import load
from paddle_adapter.audio.features import MFCC, LogMelSpectrogram, MelSpectrogram, Spectrogram
from paddle_adapter.core import Tensor, current_backend
from paddle_adapter.dataset import common
from paddle_adapter.io import Dataset
from paddle_adapter.utils.download import get_path_from_url

feat_funcs: dict[str, Any] = {
    "raw": None,
    "melspectrogram": MelSpectrogram,
    "mfcc": MFCC,
    "logmelspectrogram": LogMelSpectrogram,
    "spectrogram": Spectrogram,
}


def unpacked(archive: dict[str, str], *needed: str) -> Path:
    """The cache's folder, into which the archive is fetched unless these paths are there."""
    home = Path(common.DATA_HOME)
    if not all([(home / path).exists() for path in needed]):
        get_path_from_url(archive["url"], os.fspath(home), archive["md5"])
    if missing := [path for path in needed if not (home / path).exists()]:
        raise FileNotFoundError(f"The archive did not unpack to {home / missing[0]}")
    return home


class AudioClassificationDataset(Dataset):
    """(samples, label), or (features, label) from the layer that `feat_type` names, which takes `kwargs`."""

    def __init__(
        self,
        files: list[str],
        labels: list[int],
        feat_type: str = "raw",
        sample_rate: int | None = None,
        **kwargs: Any,
    ) -> None:
        if feat_type not in feat_funcs:
            raise RuntimeError(f"The feat_type is one of {list(feat_funcs)}, not {feat_type!r}")
        self.files, self.labels, self.feat_type, self.feat_config = files, labels, feat_type, kwargs
        self.sample_rate = sample_rate
        """That of the last file read."""
        self._extractors: dict[Any, Any] = {}

    def _features(self, samples: Tensor, rate: int) -> Tensor:
        key = rate, current_backend().name
        if key not in self._extractors:
            of_rate = {} if self.feat_type == "spectrogram" else {"sr": rate}
            self._extractors[key] = feat_funcs[self.feat_type](**of_rate, **self.feat_config)
        return self._extractors[key](samples)

    def __getitem__(self, idx: int) -> tuple[Tensor, int]:
        samples, rate = load(self.files[idx])
        self.sample_rate = rate
        return (samples if self.feat_type == "raw" else self._features(samples, rate)).squeeze(0), self.labels[idx]

    def __len__(self) -> int:
        return len(self.files)
