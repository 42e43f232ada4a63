"""Pairs of sentences from the translation tasks of WMT 2014 and 2016."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from paddle_adapter.dataset.archive import Archive
from paddle_adapter.dataset.common import checked_mode, located
from paddle_adapter.io import Dataset
from paddle_adapter.text.datasets.words import lines, numbered

_START, _END, _UNKNOWN = _MARKS = "<s>", "<e>", "<unk>"
Pair = Sequence[list[str]]


def _pairs(content: bytes) -> list[Pair]:
    return [[side.split() for side in sides] for line in lines(content) if len(sides := line.split("\t")) == 2]


def _check_size(size: int) -> int:
    if size < len(_MARKS):
        raise AssertionError(f"Give the size of each dictionary, which is {len(_MARKS)} or more, not {size}")
    return size


def _oriented(numbers: dict[str, int], reverse: bool) -> dict[Any, Any]:
    return {number: word for word, number in numbers.items()} if reverse else numbers


class _Translations(Dataset):
    """(source ids between their marks, target ids after the start mark, target ids before the end mark)."""

    src_dict: dict[str, int]
    trg_dict: dict[str, int]

    def _number(self, pairs: Iterable[Pair]) -> None:
        self.src_ids, self.trg_ids, self.trg_ids_next = [], [], []
        unknown = _MARKS.index(_UNKNOWN)
        for source, target in pairs:
            self.src_ids.append([self.src_dict.get(word, unknown) for word in (_START, *source, _END)])
            ids = [self.trg_dict.get(word, unknown) for word in (_START, *target, _END)]
            self.trg_ids.append(ids[:-1])
            self.trg_ids_next.append(ids[1:])

    def __getitem__(self, idx: int) -> tuple[np.ndarray, ...]:
        return tuple([np.array(ids[idx], np.int64) for ids in (self.src_ids, self.trg_ids, self.trg_ids_next)])

    def __len__(self) -> int:
        return len(self.src_ids)


class WMT14(_Translations):
    """French and English, by the first `dict_size` words of the published dictionaries, without pairs past 80 ids."""

    data_url, data_md5 = "http://paddlemodels.bj.bcebos.com/wmt/wmt14.tgz", "0791583d57d5beb693b9414c5b36798c"

    def __init__(
        self, data_file: str | None = None, mode: str = "train", dict_size: int = -1, download: bool = True
    ) -> None:
        self.mode, self.dict_size = checked_mode(self, mode, "train", "test", "gen"), _check_size(dict_size)
        self.data_file = located(data_file, download, self.data_url, self.data_md5, "wmt14")
        *listings, own = Archive(self.data_file).contents("src.dict", "trg.dict", f"{self.mode}/{self.mode}")
        self.src_dict, self.trg_dict = [numbered(lines(listing)[:dict_size]) for listing in listings]
        self._number([(source, target) for source, target in _pairs(own) if max(len(source) + 2, len(target)) <= 80])

    def get_dict(self, reverse: bool = False) -> tuple[dict[Any, Any], dict[Any, Any]]:
        """The ids of the source's words and of the target's, or with `reverse`, their words by id."""
        return _oriented(self.src_dict, reverse), _oriented(self.trg_dict, reverse)


class WMT16(_Translations):
    """English and German from Multi30K, with `lang` as the source. Dictionaries hold the commonest training words."""

    data_url, data_md5 = "http://paddlemodels.bj.bcebos.com/wmt/wmt16.tar.gz", "0c38be43600334966403524a40dcd81e"

    def __init__(
        self,
        data_file: str | None = None,
        mode: str = "train",
        src_dict_size: int = -1,
        trg_dict_size: int = -1,
        lang: str = "en",
        download: bool = True,
    ) -> None:
        self.mode, self.lang = checked_mode(self, mode, "train", "test", "val"), self._checked(lang)
        sizes, order = (_check_size(src_dict_size), _check_size(trg_dict_size)), 1 if lang == "en" else -1
        self.data_file = located(data_file, download, self.data_url, self.data_md5, "wmt16")
        contents = Archive(self.data_file).contents("train", self.mode)
        trained, own = [[pair[::order] for pair in _pairs(content)] for content in contents]
        counts = [Counter(word for pair in trained for word in pair[side] if word not in _MARKS) for side in (0, 1)]
        self.src_dict, self.trg_dict = [
            numbered([*_MARKS, *dict(count.most_common(size - len(_MARKS)))]) for count, size in zip(counts, sizes)
        ]
        self.src_dict_size, self.trg_dict_size = len(self.src_dict), len(self.trg_dict)
        self._number(own)

    @staticmethod
    def _checked(lang: str) -> str:
        if lang not in ("en", "de"):
            raise AssertionError(f"The languages of WMT16 are 'en' and 'de', not {lang!r}")
        return lang

    def get_dict(self, lang: str, reverse: bool = False) -> dict[Any, Any]:
        """The ids of one language's words, or with `reverse`, its words by id."""
        return _oriented(self.src_dict if self._checked(lang) == self.lang else self.trg_dict, reverse)
