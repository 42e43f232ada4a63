"""Mikolov's edition of the Penn Treebank."""

from __future__ import annotations

from collections import Counter
from typing import Any

import numpy as np

from paddle_adapter.dataset.archive import Archive
from paddle_adapter.dataset.common import checked_mode, located
from paddle_adapter.io import Dataset
from paddle_adapter.text.datasets.words import raw_lines, vocabulary

URL, MD5 = "https://dataset.bj.bcebos.com/imikolov%2Fsimple-examples.tgz", "30177ea32e27c525793142b6bf2c8e2d"


def _sentences(content: bytes) -> list[list[Any]]:
    return [["<s>", *line.split(), "<e>"] for line in raw_lines(content)]


class Imikolov(Dataset):
    """For "NGRAM", each run of `window_size` ids. For "SEQ", (ids, next ids) of each sentence that fits the window."""

    def __init__(
        self,
        data_file: str | None = None,
        data_type: str = "NGRAM",
        window_size: int = -1,
        mode: str = "train",
        min_word_freq: int = 50,
        download: bool = True,
    ) -> None:
        self.mode, self.data_type = checked_mode(self, mode, "train", "test"), data_type.upper()
        if self.data_type not in ("NGRAM", "SEQ"):
            raise AssertionError(f"The data_type of Imikolov is 'NGRAM' or 'SEQ', not {data_type!r}")
        if self.data_type == "NGRAM" and window_size < 1:
            raise AssertionError(f"N-grams need a window_size of 1 or more, not {window_size}")
        self.window_size, self.min_word_freq = window_size, min_word_freq
        self.data_file = located(data_file, download, URL, MD5, "imikolov")
        *counted, own = Archive(self.data_file).contents("ptb.train.txt", "ptb.valid.txt", f"ptb.{self.mode}.txt")
        counts = Counter(word for content in counted for sentence in _sentences(content) for word in sentence)
        self.word_idx = vocabulary(counts, min_word_freq)
        self.data: list[tuple[Any, ...]] = []
        for sentence in _sentences(own):
            ids = [self.word_idx.get(word, len(self.word_idx) - 1) for word in sentence]
            if self.data_type == "NGRAM":
                self.data += zip(*[ids[start:] for start in range(window_size)])
            elif not 0 < window_size < len(ids) - 1:
                self.data.append((ids[:-1], ids[1:]))

    def __getitem__(self, idx: int) -> tuple[np.ndarray, ...]:
        return tuple([np.array(part, np.int64) for part in self.data[idx]])

    def __len__(self) -> int:
        return len(self.data)
