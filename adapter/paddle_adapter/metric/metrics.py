"""Metrics that gather counts over many batches."""

from __future__ import annotations

import abc
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from paddle_adapter.core import Tensor, to_host, widen
from paddle_adapter.core.blame import checked_class
from paddle_adapter.metric.top_k import top_hits


def _values(data: Any, what: str) -> np.ndarray:
    if isinstance(data, Tensor):
        return to_host(widen(data))
    if not isinstance(data, np.ndarray | np.generic):
        raise ValueError(f"{what} must be a Tensor or a NumPy array, not {type(data).__name__}")
    return np.asarray(data)


def _paired(preds: np.ndarray, labels: Any) -> tuple[np.ndarray, np.ndarray]:
    labels = _values(labels, "labels")
    if preds.size != labels.size:
        raise ValueError(f"There are {preds.size} predictions but {labels.size} labels")
    return preds.ravel(), labels.ravel()


@checked_class("compute", "update")
class Metric(abc.ABC):
    """`update` takes what `compute` makes of a batch; `accumulate` gives the result since the last `reset`."""

    def __init__(self) -> None:  # noqa: B027
        pass

    @abc.abstractmethod
    def reset(self) -> None: ...

    @abc.abstractmethod
    def update(self, *args: Any, **kwargs: Any) -> Any: ...

    @abc.abstractmethod
    def accumulate(self) -> Any: ...

    @abc.abstractmethod
    def name(self) -> Any: ...

    def compute(self, *args: Any, **kwargs: Any) -> Any:
        """The tensor work on a batch's outputs and labels; by default, none."""
        return args


class Accuracy(Metric):
    """The share of samples whose label is among the k best scores, for each k of `topk`."""

    def __init__(self, topk: Sequence[int] = (1,), name: str | None = None, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.topk, self.maxk = topk, max(topk)
        self._name = [name or "acc"] if self.maxk == 1 else [f"{name or 'acc'}_top{k}" for k in topk]
        self.reset()

    def compute(self, pred: Tensor, label: Tensor, *args: Any) -> Tensor:
        """For each sample, 1 at the rank of its label among the best `max(topk)` classes."""
        return top_hits(pred, label, self.maxk)

    def update(self, correct: Tensor | np.ndarray, *args: Any) -> float | list[float]:
        """Count one batch, and give its own accuracy."""
        hits = _values(correct, "correct")
        samples = math.prod(hits.shape[:-1])
        found = [float(hits[..., :k].sum(dtype=np.float64)) for k in self.topk]
        self.total = [before + now for before, now in zip(self.total, found)]
        self.count = [before + samples for before in self.count]
        return _shares(found, [samples] * len(found))

    def reset(self) -> None:
        self.total, self.count = [0.0] * len(self.topk), [0] * len(self.topk)

    def accumulate(self) -> float | list[float]:
        return _shares(self.total, self.count)

    def name(self) -> list[str]:
        return self._name


def _shares(parts: Sequence[float], wholes: Sequence[float]) -> Any:
    shares = [part / whole if whole else 0.0 for part, whole in zip(parts, wholes)]
    return shares[0] if len(shares) == 1 else shares


class _Named(Metric):
    def __init__(self, name: str, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._name = name
        self.reset()

    def name(self) -> str:
        return self._name


class Precision(_Named):
    """Of the samples with a probability of 0.5 or more, the share whose label is 1."""

    def __init__(self, name: str = "precision", *args: Any, **kwargs: Any) -> None:
        super().__init__(name, *args, **kwargs)

    def update(self, preds: Tensor | np.ndarray, labels: Tensor | np.ndarray) -> None:
        scores, truth = _paired(_values(preds, "preds"), labels)
        right = truth[np.floor(scores + 0.5) == 1] == 1
        self.tp += int(right.sum())
        self.fp += int((~right).sum())

    def reset(self) -> None:
        self.tp = self.fp = 0

    def accumulate(self) -> float:
        return _shares([self.tp], [self.tp + self.fp])


class Recall(_Named):
    """Of the samples whose label is 1, the share with a probability over 0.5."""

    def __init__(self, name: str = "recall", *args: Any, **kwargs: Any) -> None:
        super().__init__(name, *args, **kwargs)

    def update(self, preds: Tensor | np.ndarray, labels: Tensor | np.ndarray) -> None:
        scores, truth = _paired(_values(preds, "preds"), labels)
        found = np.rint(scores[truth == 1]) == 1
        self.tp += int(found.sum())
        self.fn += int((~found).sum())

    def reset(self) -> None:
        self.tp = self.fn = 0

    def accumulate(self) -> float:
        return _shares([self.tp], [self.tp + self.fn])


class Auc(_Named):
    """The area under the ROC or precision-recall ("PR") curve, with probabilities put in `num_thresholds` bins."""

    def __init__(
        self, curve: str = "ROC", num_thresholds: int = 4095, name: str = "auc", *args: Any, **kwargs: Any
    ) -> None:
        if curve not in ("ROC", "PR"):
            raise ValueError(f"curve must be 'ROC' or 'PR', not {curve!r}")
        if num_thresholds < 0:
            raise ValueError(f"num_thresholds must not be negative, but is {num_thresholds}")
        self._curve, self._num_thresholds = curve, num_thresholds
        super().__init__(name, *args, **kwargs)

    def update(self, preds: Tensor | np.ndarray, labels: Tensor | np.ndarray) -> None:
        """Count a batch whose column 1 is the probability of the label 1."""
        both = _values(preds, "preds")
        if both.ndim != 2 or both.shape[1] < 2:
            raise ValueError(f"Auc needs preds of shape [N, 2], not {list(both.shape)}")
        scores, truth = _paired(both[:, 1], labels)
        if not ((scores >= 0) & (scores * self._num_thresholds < self._num_thresholds + 1)).all():
            raise AssertionError(f"Auc needs probabilities in [0, 1], but got {scores.min()} to {scores.max()}")
        bins = (scores * self._num_thresholds).astype(np.intp)
        np.add.at(self._stat_pos, bins[truth != 0], 1.0)
        np.add.at(self._stat_neg, bins[truth == 0], 1.0)

    def reset(self) -> None:
        self._stat_pos, self._stat_neg = np.zeros((2, self._num_thresholds + 1))

    def accumulate(self) -> float:
        positives, negatives = self._stat_pos[::-1], self._stat_neg[::-1]
        hits, alarms = positives.cumsum(), negatives.cumsum()
        if self._curve == "PR":
            return _shares([float(positives @ (hits / np.maximum(hits + alarms, 1)))], [float(hits[-1])])
        return _shares([float(negatives @ (hits - positives / 2))], [float(hits[-1] * alarms[-1])])
