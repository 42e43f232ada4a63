"""The Toronto emotional speech set."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from paddle_adapter.audio.datasets.dataset import AudioClassificationDataset, unpacked


class TESS(AudioClassificationDataset):
    """Words spoken with seven emotions. Files go to the folds in turn, and any mode but "train" is the fold `split`."""

    archive = {
        "url": "https://bj.bcebos.com/paddleaudio/datasets/TESS_Toronto_emotional_speech_set.zip",
        "md5": "1465311b24d1de704c4c63e4ccc470c7",
    }
    label_list = ["angry", "disgust", "fear", "happy", "neutral", "ps", "sad"]
    audio_path = "TESS_Toronto_emotional_speech_set"

    def __init__(
        self,
        mode: str = "train",
        n_folds: int = 5,
        split: int = 1,
        feat_type: str = "raw",
        archive: dict[str, str] | None = None,
        **kwargs: Any,
    ) -> None:
        if not isinstance(n_folds, int) or split not in range(1, n_folds + 1):
            raise AssertionError(f"split is a whole number from 1 to n_folds, but they are {split!r} and {n_folds!r}")
        self.archive = archive or self.archive
        folder = unpacked(self.archive, self.audio_path) / self.audio_path
        every = sorted([file for file in folder.rglob("*.wav") if not file.name.startswith("._")])
        own = [file for at, file in enumerate(every) if (at % n_folds + 1 == split) != (mode == "train")]
        super().__init__(list(map(str, own)), list(map(self._label, own)), feat_type, **kwargs)

    def _label(self, file: Path) -> int:
        if (emotion := file.stem.rpartition("_")[2]) not in self.label_list:
            raise ValueError(f"{file} is not named SPEAKER_WORD_EMOTION.wav, with one of {self.label_list}")
        return self.label_list.index(emotion)
