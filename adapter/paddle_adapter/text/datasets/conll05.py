"""The test set of CoNLL 2005, for labelling semantic roles."""

from __future__ import annotations

import gzip
import re
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

import numpy as np

from paddle_adapter.dataset.archive import Archive
from paddle_adapter.dataset.common import located
from paddle_adapter.io import Dataset
from paddle_adapter.text.datasets.words import lines, numbered
from paddle_adapter.utils.archives import naming_damage

_HOME = "http://paddlemodels.bj.bcebos.com/conll05st"
_PUBLISHED = {
    f"{_HOME}/conll05st-tests.tar.gz": "387719152ae52d60422c016e92a742fc",
    f"{_HOME}%2FwordDict.txt": "ea7fb7d4c75cc6254716f0177a506baa",
    f"{_HOME}%2FverbDict.txt": "0d2977293bbb6cbefab5b0f97db1e77c",
    f"{_HOME}%2FtargetDict.txt": "d8c7f03ceb5fc2e5a0fa7503a4353751",
    f"{_HOME}%2Femb": "bf436eb0faa1f6f9103017f8be57cdb7",
}
_BRACKETS = re.compile(r"(?:\(([^*]+))?\*(\))?")
_UNKNOWN, _REACH = 0, 2


def _tags(brackets: Iterable[str]) -> list[str]:
    """From "(A0*", "*", "*)" and "*" to "B-A0", "I-A0", "I-A0" and "O"."""
    tags, role = [], None
    for bracket in brackets:
        if not (found := _BRACKETS.fullmatch(bracket)):
            raise ValueError(f"{bracket!r} is not a label of CoNLL 2005")
        opened, closes = found.groups()
        tags.append(f"B-{opened}" if opened else f"I-{role}" if role else "O")
        role = None if closes else opened or role
    return tags


class Conll05st(Dataset):
    """For each verb, nine rows as long as its sentence.

    They are the words, each of the five words around the verb, the verb's lemma, a mark on those five, and the roles.
    """

    def __init__(
        self,
        data_file: str | None = None,
        word_dict_file: str | None = None,
        verb_dict_file: str | None = None,
        target_dict_file: str | None = None,
        emb_file: str | None = None,
        download: bool = True,
    ) -> None:
        given = data_file, word_dict_file, verb_dict_file, target_dict_file, emb_file
        paths = [located(path, download, url, md5, "conll05st") for path, (url, md5) in zip(given, _PUBLISHED.items())]
        self.data_file, self.word_dict_file, self.verb_dict_file, self.target_dict_file, self.emb_file = paths
        words, verbs, tags = [lines(Path(path).read_bytes()) for path in paths[1:4]]
        roles = sorted({tag[2:] for tag in tags if tag.startswith(("B-", "I-"))})
        self.word_dict, self.predicate_dict = numbered(words), numbered(verbs)
        self.label_dict = numbered([*[f"{place}-{role}" for role in roles for place in "BI"], "O"])
        self._read_sentences()

    def _read_sentences(self) -> None:
        """A word's row has its lemma if it is a verb, and then its bracket for each verb of the sentence."""
        packed = Archive(self.data_file).contents("test.wsj.words.gz", "test.wsj.props.gz")
        with naming_damage(self.data_file):
            words, rows = [lines(gzip.decompress(content)) for content in packed]
        self.sentences, self.predicates, self.labels = [], [], []
        for is_sentence, group in groupby(zip(words, rows), lambda pair: bool(pair[1])):
            if is_sentence:
                sentence, own_rows = zip(*group)
                lemmas, *columns = zip(*map(str.split, own_rows))
                for verb, column in zip([lemma for lemma in lemmas if lemma != "-"], columns):
                    self.sentences.append(list(sentence))
                    self.predicates.append(verb)
                    self.labels.append(_tags(column))

    def __getitem__(self, idx: int) -> tuple[np.ndarray, ...]:
        sentence, labels = self.sentences[idx], self.labels[idx]
        verb = labels.index("B-V")
        padded = [self.word_dict.get(word, _UNKNOWN) for word in ["bos"] * _REACH + sentence + ["eos"] * _REACH]
        repeated = [*padded[verb : verb + 2 * _REACH + 1], self.predicate_dict[self.predicates[idx]]]
        marks = [abs(at - verb) <= _REACH for at in range(len(sentence))]
        rows = [padded[_REACH:-_REACH], *[[number] * len(sentence) for number in repeated], marks]
        return tuple(np.array([*rows, [self.label_dict[label] for label in labels]], np.int64))

    def __len__(self) -> int:
        return len(self.sentences)

    def get_dict(self) -> tuple[dict[str, int], dict[str, int], dict[str, int]]:
        """The ids of the words, of the verbs and of the labels."""
        return self.word_dict, self.predicate_dict, self.label_dict

    def get_embedding(self) -> str:
        """The path of the published word vectors."""
        return self.emb_file
