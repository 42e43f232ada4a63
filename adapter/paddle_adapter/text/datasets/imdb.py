"""Reviews of films."""

from __future__ import annotations

import re
import string
from collections import Counter
from itertools import chain

import numpy as np

from paddle_adapter.dataset.archive import Archive
from paddle_adapter.dataset.common import checked_mode, located
from paddle_adapter.io import Dataset
from paddle_adapter.text.datasets.words import vocabulary

URL, MD5 = "https://dataset.bj.bcebos.com/imdb%2FaclImdb_v1.tar.gz", "7c2ac02c03563afcf9b574c7e56c153a"
_REVIEW = re.compile(r"(?:.*/)?(train|test)/(pos|neg)/(?!\._)[^/]*\.txt")
_PUNCTUATION = string.punctuation.encode()


class Imdb(Dataset):
    """(word ids, [label]), where 0 is praise and 1 is not. Words seen at most `cutoff` times in all are unknown."""

    def __init__(
        self, data_file: str | None = None, mode: str = "train", cutoff: int = 150, download: bool = True
    ) -> None:
        self.mode = checked_mode(self, mode, "train", "test")
        self.data_file = located(data_file, download, URL, MD5, "imdb")
        archive = Archive(self.data_file)
        kinds = {name: found.groups() for name in archive.files if (found := _REVIEW.fullmatch(name))}
        if not kinds:
            raise FileNotFoundError(f"{self.data_file} has no reviews in folders such as aclImdb/train/pos")
        texts = [file.getvalue().translate(None, _PUNCTUATION).lower() for file in archive.read(*kinds)]
        self.word_idx = vocabulary(Counter(chain.from_iterable(map(bytes.split, texts))), cutoff)
        self.docs, self.labels, unknown = [], [], self.word_idx["<unk>"]
        for label, verdict in enumerate(["pos", "neg"]):
            for kind, text in zip(kinds.values(), texts):
                if kind == (self.mode, verdict):
                    self.docs.append([self.word_idx.get(word, unknown) for word in text.split()])
                    self.labels.append(label)

    def __getitem__(self, idx: int) -> tuple[np.ndarray, np.ndarray]:
        return np.array(self.docs[idx], np.int64), np.array([self.labels[idx]], np.int64)

    def __len__(self) -> int:
        return len(self.docs)
