"""House prices in Boston."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from paddle_adapter.dataset.common import checked_mode, located
from paddle_adapter.io import Dataset
from paddle_adapter.tensor import get_default_dtype

URL, MD5 = "http://paddlemodels.bj.bcebos.com/uci_housing/housing.data", "d4accdce7a25600298819f8e28e8d593"
feature_names = ["CRIM", "ZN", "INDUS", "CHAS", "NOX", "RM", "AGE", "DIS", "RAD", "TAX", "PTRATIO", "B", "LSTAT"]


class UCIHousing(Dataset):
    """(13 features, price). Features are centred and divided by their range. The last fifth is for testing."""

    def __init__(self, data_file: str | None = None, mode: str = "train", download: bool = True) -> None:
        self.mode, self.dtype = checked_mode(self, mode, "train", "test"), get_default_dtype()
        self.data_file = located(data_file, download, URL, MD5, "uci_housing")
        try:
            table = np.array(Path(self.data_file).read_text("utf-8-sig").split(), float).reshape(-1, 14)
            features = table[:, :-1]
            spread = np.ptp(features, axis=0)
        except ValueError as error:
            raise ValueError(f"{self.data_file} is not a table of 14 numbers a row: {error}") from None
        features[...] = (features - features.mean(0)) / np.where(spread, spread, 1)
        trained = int(len(table) * 0.8)
        self.data = table[:trained] if self.mode == "train" else table[trained:]

    def __getitem__(self, idx: int) -> tuple[np.ndarray, np.ndarray]:
        return self.data[idx, :-1].astype(self.dtype), self.data[idx, -1:].astype(self.dtype)

    def __len__(self) -> int:
        return len(self.data)
