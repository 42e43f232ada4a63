"""A network together with what trains it."""

from __future__ import annotations

import inspect
import itertools
import os
import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np

from paddle_adapter import jit
from paddle_adapter.amp import GradScaler, auto_cast
from paddle_adapter.autograd import no_grad
from paddle_adapter.core import Tensor, widen, wrong_type
from paddle_adapter.core.blame import checked_class
from paddle_adapter.core.dispatch import eagerly, is_recording
from paddle_adapter.core.nests import listed
from paddle_adapter.hapi import checkpoints
from paddle_adapter.hapi.callbacks import Callback, CallbackList, EarlyStopping, config_callbacks
from paddle_adapter.hapi.loops import batches, length_of, loader_of, scored_pass
from paddle_adapter.hapi.model_summary import summary
from paddle_adapter.hapi.precision import mixed_precision
from paddle_adapter.metric import Metric
from paddle_adapter.nn import Layer
from paddle_adapter.static.input import InputSpec
from paddle_adapter.tensor import add_n, to_tensor

F = TypeVar("F", bound=Callable[..., Any])
Callbacks = Callback | Sequence[Callback] | None


def _in_either_mode(method: F) -> F:
    """Parameters hold their values in static mode too, so there a Model simply records nothing."""

    @wraps(method)
    def run(*args: Any, **kwargs: Any) -> Any:
        if not is_recording():
            return method(*args, **kwargs)
        with eagerly():
            return method(*args, **kwargs)

    return cast(F, run)


def _tensors(values: Any) -> list[Tensor]:
    return [
        value if isinstance(value, Tensor) and value.stop_gradient else to_tensor(value) for value in listed(values)
    ]


def _arrays(values: Any) -> list[Any]:
    return [widen(value).numpy() if isinstance(value, Tensor) else value for value in listed(values)]


def _specs(given: Any, what: str) -> list[InputSpec]:
    for spec in listed(given):
        if not isinstance(spec, InputSpec):
            raise AssertionError(f"The {what} of a Model are described by InputSpecs, not by {type(spec).__name__}")
        if spec.name is None:
            raise ValueError(f"Each InputSpec of a Model needs a name, but {what} has {spec}")
    return listed(given)


@checked_class("prepare", "fit", "evaluate", "predict")
class Model:
    """Trains, evaluates and applies `network`. A batch holds one field for each of `inputs`, then the labels.

    Without `inputs`, it holds one for each parameter of `network.forward`.
    """

    def __init__(self, network: Layer, inputs: Any = None, labels: Any = None) -> None:
        if is_recording() and not isinstance(inputs, list | tuple | dict | InputSpec):
            raise TypeError("In static mode a Model needs `inputs`: an InputSpec, or a list or dict of them")
        self.network, self.mode, self.stop_training = network, "train", False
        kinds = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)
        self._positional = [p for p in inspect.signature(network.forward).parameters.values() if p.kind in kinds]
        if isinstance(inputs, dict):
            inputs = [inputs[parameter.name] for parameter in self._positional[: len(inputs)]]
        self._inputs, self._labels = _specs(inputs, "inputs"), _specs(labels, "labels")
        self._first_seen: list[InputSpec] = []
        self._optimizer: Any = None
        self._loss: Callable[..., Any] | None = None
        self._metrics: list[Metric] = []
        self._casting: dict[str, Any] = {}
        self._scaler: GradScaler | None = None

    def prepare(
        self,
        optimizer: Any = None,
        loss: Callable[..., Any] | None = None,
        metrics: Metric | Sequence[Metric] | None = None,
        amp_configs: str | Mapping[str, Any] | None = None,
    ) -> None:
        """Choose how to train and score. `amp_configs` is a level, or arguments of `auto_cast` and `GradScaler`."""
        if loss is not None and not callable(loss):
            raise TypeError(f"loss must be a Layer or a function, not {type(loss).__name__}")
        for metric in listed(metrics):
            if not isinstance(metric, Metric):
                raise AssertionError(f"metrics must be instances of paddle.metric.Metric, not {metric!r}")
        self._casting, self._scaler = mixed_precision(amp_configs)
        self._optimizer, self._loss, self._metrics = optimizer, loss, listed(metrics)
        if optimizer is not None and not optimizer._parameter_list:  # static mode lets it be made without any
            optimizer._parameter_list = optimizer._param_groups = self.parameters()

    def parameters(self, *args: Any, **kwargs: Any) -> list[Any]:
        return self.network.parameters(*args, **kwargs)

    def _forward(self, mode: str, inputs: Any) -> list[Any]:
        self.mode = mode
        self.network.train() if mode == "train" else self.network.eval()
        inputs = _tensors(inputs)
        self._first_seen = self._first_seen or [InputSpec(x.shape, x.dtype) for x in inputs]
        if not (self._casting and mode == "train"):
            return listed(self.network(*inputs))
        with auto_cast(**self._casting):
            outputs = listed(self.network(*inputs))
        return [widen(output) if isinstance(output, Tensor) else output for output in outputs]

    def _scores(self, losses: list[Tensor], fields: list[Any]) -> Any:
        figures = [metric.update(*_arrays(metric.compute(*fields))) for metric in self._metrics]
        if self._loss is None:
            return figures
        return (_arrays(losses), figures) if figures else _arrays(losses)

    def _update(self) -> None:
        if self._scaler is None:
            self._optimizer.step()
        else:
            self._scaler.step(self._optimizer)
            self._scaler.update()
        self._optimizer.clear_grad()

    @_in_either_mode
    def train_batch(self, inputs: Any, labels: Any = None, update: bool = True) -> Any:
        """One step, which without `update` only adds to the gradients. Gives the losses, with the metrics if any."""
        if self._optimizer is None or self._loss is None:
            raise AssertionError("Training needs an optimizer and a loss: call Model.prepare with both first")
        fields = self._forward("train", inputs) + _tensors(labels)
        losses = listed(self._loss(*fields))
        total = losses[0] if len(losses) == 1 else add_n(losses)
        (total if self._scaler is None else self._scaler.scale(total)).backward()
        if update:
            self._update()
        return self._scores(losses, fields)

    @_in_either_mode
    def eval_batch(self, inputs: Any, labels: Any = None) -> Any:
        """The losses of a batch, its metrics, or a pair of both."""
        with no_grad():
            fields = self._forward("eval", inputs) + _tensors(labels)
            return self._scores([] if self._loss is None else listed(self._loss(*fields)), fields)

    @_in_either_mode
    def predict_batch(self, inputs: Any) -> list[np.ndarray]:
        """The network's outputs, as arrays."""
        if inputs is None:
            raise wrong_type("predict_batch needs inputs, not None")
        with no_grad():
            return _arrays(self._forward("test", inputs))

    @_in_either_mode
    def fit(
        self,
        train_data: Any = None,
        eval_data: Any = None,
        batch_size: int | Sequence[int] = 1,
        epochs: int = 1,
        eval_freq: int = 1,
        log_freq: int = 10,
        save_dir: str | None = None,
        save_freq: int = 1,
        verbose: int = 2,
        drop_last: bool = False,
        shuffle: bool = True,
        num_workers: int = 0,
        callbacks: Callbacks = None,
        accumulate_grad_batches: int = 1,
        num_iters: int | None = None,
    ) -> None:
        """Train for `epochs`, or else for `num_iters` batches. `batch_size` may be a pair: training, evaluation."""
        sizes = listed(batch_size)
        if train_data is None:
            raise AssertionError("fit needs train_data")
        if len(sizes) not in (1, 2):
            raise AssertionError(f"batch_size must be one size, or two for training and evaluation, not {batch_size}")
        if min(eval_freq, accumulate_grad_batches) < 1:
            raise ValueError(
                f"eval_freq and accumulate_grad_batches start at 1, but are {eval_freq} and {accumulate_grad_batches}"
            )
        training = loader_of(train_data, sizes[0], num_workers, shuffle, drop_last)
        checking = None if eval_data is None else loader_of(eval_data, sizes[-1], num_workers)
        steps = length_of(training, num_iters)
        if num_iters and steps:
            epochs = -(-num_iters // steps)
        listeners = config_callbacks(
            callbacks, self, sizes[0], epochs, steps, log_freq, verbose, save_freq, save_dir, self._metrics_name()
        )
        if checking is None and any([isinstance(listener, EarlyStopping) for listener in listeners]):
            warnings.warn("EarlyStopping has nothing to watch without eval_data", stacklevel=3)
        self.stop_training, logs, left = False, {}, num_iters
        listeners.on_begin("train")
        for epoch in range(epochs):
            listeners.on_epoch_begin(epoch)
            logs = scored_pass(self, training, listeners, "train", left, accumulate_grad_batches)
            listeners.on_epoch_end(epoch, logs)
            if checking is not None and epoch % eval_freq == 0:
                self._evaluate(checking, listeners)
            left = left and left - logs["step"] - 1
            if self.stop_training or left == 0:
                break
        listeners.on_end("train", logs)

    def _evaluate(self, loader: Any, listeners: CallbackList, limit: int | None = None) -> dict[str, Any]:
        listeners.on_begin("eval", {"steps": length_of(loader, limit), "metrics": self._metrics_name()})
        logs = scored_pass(self, loader, listeners, "eval", limit)
        listeners.on_end("eval", logs)
        return logs

    @_in_either_mode
    def evaluate(
        self,
        eval_data: Any,
        batch_size: int = 1,
        log_freq: int = 10,
        verbose: int = 2,
        num_workers: int = 0,
        callbacks: Callbacks = None,
        num_iters: int | None = None,
    ) -> dict[str, Any]:
        """Each metric over all the data, and under "loss" the losses of the last batch."""
        names = self._metrics_name()
        listeners = config_callbacks(callbacks, self, batch_size, log_freq=log_freq, verbose=verbose, metrics=names)
        logs = self._evaluate(loader_of(eval_data, batch_size, num_workers), listeners, num_iters)
        return {name: logs[name] for name in names}

    @_in_either_mode
    def predict(
        self,
        test_data: Any,
        batch_size: int = 1,
        num_workers: int = 0,
        stack_outputs: bool = False,
        verbose: int = 1,
        callbacks: Callbacks = None,
    ) -> list[Any]:
        """For each output of the network, a tuple of its batches, or with `stack_outputs` one array."""
        loader = loader_of(test_data, batch_size, num_workers)
        listeners = config_callbacks(callbacks, self, batch_size, verbose=verbose)
        listeners.on_begin("predict", {"steps": length_of(loader)})
        logs: dict[str, Any] = {}
        results = [
            self.predict_batch(fields[: self._input_count(len(fields), labelled=False)])
            for _, fields in batches(loader, listeners, "predict", logs)
        ]
        listeners.on_end("predict", logs)
        outputs = list(zip(*results))
        if stack_outputs:
            return [np.concatenate(parts) if parts[0].ndim else np.vstack(parts) for parts in outputs]
        return outputs

    @_in_either_mode
    def save(self, path: str | os.PathLike[str], training: bool = True) -> None:
        """Write the weights to `path`.pdparams, and the optimizer's and the loss scaler's state beside them.

        Without `training`, export the network instead, for `inputs` or else for the first batch that it saw.
        """
        if training:
            return checkpoints.write(self, os.fspath(path))
        if not (specs := self._inputs or self._first_seen):
            raise RuntimeError("To be exported, a Model needs `inputs`, or to have seen a batch")
        jit.save(self.network, path, specs)

    @_in_either_mode
    def load(self, path: str | os.PathLike[str], skip_mismatch: bool = False, reset_optimizer: bool = False) -> None:
        """Read what `save` wrote. If `skip_mismatch` skips a weight, the optimizer's state is not read either."""
        checkpoints.read(self, os.fspath(path), skip_mismatch, reset_optimizer)

    def summary(self, input_size: Any = None, dtype: Any = None) -> dict[str, int]:
        """`paddle.summary` of the network, by default for `inputs` or else for the first batch that it saw."""
        if input_size is None and not (input_size := self._inputs or self._first_seen):
            raise AssertionError("summary needs input_size, since this Model was made without `inputs`")
        return summary(self.network, input_size, dtype)

    def _input_count(self, fields: int, labelled: bool = True) -> int:
        """How many of a batch's fields go to the network."""
        if self._inputs:
            return len(self._inputs)
        required = sum([parameter.default is parameter.empty for parameter in self._positional])
        if labelled:  # optional parameters must not swallow the labels
            fields -= len(self._labels) or (self._loss is not None or bool(self._metrics))
        elif self._first_seen:
            fields = len(self._first_seen)
        return max(required, min(len(self._positional) or fields, fields), 1)

    def _metrics_name(self) -> list[str]:
        names = itertools.chain.from_iterable([listed(metric.name()) for metric in self._metrics])
        return [*["loss"] * (self._loss is not None), *names]

    def _reset_metrics(self) -> None:
        for metric in self._metrics:
            metric.reset()
