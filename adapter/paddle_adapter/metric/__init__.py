"""Measures of a model's predictions."""

from paddle_adapter.metric.metrics import Accuracy, Auc, Metric, Precision, Recall
from paddle_adapter.metric.top_k import accuracy
