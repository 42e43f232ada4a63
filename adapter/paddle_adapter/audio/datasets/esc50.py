"""Environmental sounds in fifty classes."""

from __future__ import annotations

import csv
from typing import Any

from paddle_adapter.audio.datasets.dataset import AudioClassificationDataset, unpacked

_GROUPS = [
    "Dog|Rooster|Pig|Cow|Frog|Cat|Hen|Insects (flying)|Sheep|Crow",
    "Rain|Sea waves|Crackling fire|Crickets|Chirping birds|Water drops|Wind|Pouring water|Toilet flush|Thunderstorm",
    "Crying baby|Sneezing|Clapping|Breathing|Coughing|Footsteps|Laughing|Brushing teeth|Snoring|Drinking, sipping",
    "Door knock|Mouse click|Keyboard typing|Door, wood creaks|Can opening|Washing machine|Vacuum cleaner|Clock alarm"
    "|Clock tick|Glass breaking",
    "Helicopter|Chainsaw|Siren|Car horn|Engine|Train|Church bells|Airplane|Fireworks|Hand saw",
]


class ESC50(AudioClassificationDataset):
    """Clips of five seconds in five folds. Any mode but "train" is the fold `split`."""

    archive = {
        "url": "https://paddleaudio.bj.bcebos.com/datasets/ESC-50-master.zip",
        "md5": "7771e4b9d86d0945acce719c7a59305a",
    }
    label_list = "|".join(_GROUPS).split("|")
    meta, audio_path = "ESC-50-master/meta/esc50.csv", "ESC-50-master/audio"

    def __init__(
        self,
        mode: str = "train",
        split: int = 1,
        feat_type: str = "raw",
        archive: dict[str, str] | None = None,
        **kwargs: Any,
    ) -> None:
        if split not in range(1, 6):
            raise AssertionError(f"split is a whole number from 1 to 5, not {split!r}")
        self.archive = archive or self.archive
        home = unpacked(self.archive, self.meta, self.audio_path)
        with open(home / self.meta, encoding="utf-8-sig", newline="") as table:
            rows = [row for row in csv.DictReader(table) if (int(row["fold"]) == split) != (mode == "train")]
        files = [str(home / self.audio_path / row["filename"]) for row in rows]
        super().__init__(files, [int(row["target"]) for row in rows], feat_type, **kwargs)
