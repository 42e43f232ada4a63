"""Predictors, and the handles that their inputs and outputs pass through."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial
from typing import Any

import numpy as np

from paddle_adapter import core
from paddle_adapter.core import Backend, as_shape, constant, invalid, out_of_range, to_host, wrap, wrong_type
from paddle_adapter.core.dispatch import eagerly
from paddle_adapter.graph.collector import uncollected
from paddle_adapter.graph.running import Engine
from paddle_adapter.inference.files.model import read_model
from paddle_adapter.inference.kinds import DataType
from paddle_adapter.inference.running import Model
from paddle_adapter.inference.translation import translate
from paddle_adapter.serving.config import Config
from paddle_adapter.tensor.creation.from_data import moved
from paddle_backends.cores import thread_count


class Tensor:
    """A handle to one input or output of a predictor."""

    def __init__(self, name: str, like: Any, b: Backend) -> None:
        self._name, self._dtype, self._backend = name, like.dtype, b
        self._shape: Sequence[int] = ()
        self._values: core.Tensor | None = None

    def _held(self) -> core.Tensor:
        if self._values is None:
            raise RuntimeError(
                f"(PreconditionNotMet) {self._name} has no values. "
                "An input gets them from copy_from_cpu, and an output from run."
            )
        return self._values

    def reshape(self, shape: Sequence[int]) -> None:
        """Values that it holds stay if they fit. The next `copy_from_cpu` brings its own shape, as in Paddle."""
        self._shape, held = as_shape(shape, "reshape"), self._values
        fits = held is not None and math.prod(held._shape) == math.prod(self._shape)
        self._values = core.reshaped(held, self._shape) if held is not None and fits else None

    def copy_from_cpu(self, data: np.ndarray) -> None:
        if not isinstance(data, np.ndarray):
            raise wrong_type(f"copy_from_cpu takes a NumPy array, not {type(data).__name__}")
        self._values = constant(self._backend, data)

    def share_external_data(self, data: core.Tensor) -> None:
        """Read this tensor in each run, without a copy."""
        if not isinstance(data, core.Tensor):
            raise wrong_type(f"share_external_data takes a Tensor, not {type(data).__name__}")
        self._values = _on(self._backend, data)

    def set_lod(self, lod: Sequence[Sequence[int]]) -> None:
        """Ops that read a LoD take the rows of a tensor for one sequence, so it must say just that."""
        if list(map(list, lod)) not in ([], [[0, *self.shape()[:1]]]):
            raise core.unsupported(f"The LoD {lod} is not one sequence of all rows; run the sequences one by one")

    def copy_to_cpu(self) -> np.ndarray:
        host = np.array(to_host(self._held()), order="C")
        return host.view(np.uint16) if self._held().dtype is core.DataType.BFLOAT16 else host

    def shape(self) -> list[int]:
        return list(self._shape if self._values is None else self._values._shape)

    def type(self) -> DataType:
        return DataType[(self._dtype if self._values is None else self._values.dtype).name]


def _on(b: Backend, x: core.Tensor) -> core.Tensor:
    with eagerly():
        return moved(wrap(x._backend, x._array), b)


def _handle(handles: dict[str, Tensor], name: str, what: str) -> Tensor:
    if name not in handles:
        raise RuntimeError(f"(PreconditionNotMet) The model has no {what} named {name!r}, only {list(handles)}")
    return handles[name]


def _engine(config: Config) -> Engine | None:
    if not config.onnxruntime_enabled():
        return None
    from paddle_adapter.serving.offloading import offloaded  # the package onnx is optional

    threads = min(config._threads or thread_count(), thread_count())
    return partial(offloaded, threads=threads, is_forced=bool(config._onnxruntime))


class Predictor:
    """An exported model, ready to run on the backend that was current when it was made. Use one in each thread."""

    @uncollected()
    def __init__(self, config: Config) -> None:
        if not isinstance(config, Config):
            raise wrong_type(f"A predictor needs a Config, not {type(config).__name__}")
        b, model = config._backend(), read_model(*config._files())
        weights = {name: wrap(b, b.from_host(values)) for name, values in model.values.items()}
        calls = translate(model, weights, b, trains=False)
        self._start(Model(calls, engine=_engine(config)), b, config._threads)

    def _start(self, runner: Model, b: Backend, threads: int | None) -> None:
        self._runner, self._backend, self._threads = runner, b, threads
        self._inputs = {slot.name: Tensor(slot.name, slot, b) for slot in runner.feeds}
        self._outputs = {name: Tensor(name, source, b) for name, source in runner.fetches.items()}

    def clone(self) -> Predictor:
        """Another predictor that shares the weights."""
        twin = object.__new__(Predictor)
        twin._start(self._runner, self._backend, self._threads)
        return twin

    def get_input_names(self) -> list[str]:
        return list(self._inputs)

    def get_output_names(self) -> list[str]:
        return list(self._outputs)

    def get_input_handle(self, name: str) -> Tensor:
        return _handle(self._inputs, name, "input")

    def get_output_handle(self, name: str) -> Tensor:
        return _handle(self._outputs, name, "output")

    def run(self, inputs: Sequence[core.Tensor] | None = None) -> Any:
        """Run on what the input handles hold. Or run on these tensors, and give the outputs as tensors."""
        b = self._backend
        if inputs is not None:
            if not isinstance(inputs, list | tuple):
                raise wrong_type(f"run takes a list of Tensors, not {type(inputs).__name__}")
            if len(inputs) != len(self._inputs):
                raise invalid(f"The model needs the inputs {list(self._inputs)}, but got {len(inputs)} tensors")
            for handle, x in zip(self._inputs.values(), inputs):
                handle.share_external_data(x)
        for handle in self._outputs.values():  # so that a failed run leaves no earlier results to be read
            handle._values = None
        with b.at_most_threads(self._threads) if self._threads else nullcontext():
            results = self._runner(b, [handle._held() for handle in self._inputs.values()], taped=False)
        for handle, result in zip(self._outputs.values(), results):
            handle._values = result
        return None if inputs is None else [wrap(b, b.copy(result._array)) for result in results]

    def clear_intermediate_tensor(self) -> None:
        """There are none: a run frees each value after its last use."""

    def try_shrink_memory(self) -> int:
        """The bytes freed, which are none: no memory is pooled."""
        return 0


def create_predictor(config: Config) -> Predictor:
    """Read the model that `config` names, and prepare it to run.

    `run` takes a list of tensors and gives one, or works through the handles of named inputs and outputs. Give each
    thread a predictor of its own, from `clone()`.

    >>> paddle.jit.save(paddle.nn.Linear(3, 2), "net", [paddle.static.InputSpec([None, 3])])
    >>> predictor = paddle.inference.create_predictor(paddle.inference.Config("net.json", "net.pdiparams"))
    >>> predictor.run([paddle.ones([5, 3])])[0].shape
    paddle.Size([5, 2])
    """
    return Predictor(config)


class PredictorPool:
    """Predictors that share their weights, one for each thread."""

    def __init__(self, config: Config, size: int = 1) -> None:
        if size < 1:
            raise invalid(f"A PredictorPool needs a size of at least 1, not {size}")
        first = Predictor(config)
        self._predictors = [first, *[first.clone() for _ in range(size - 1)]]

    def retrieve(self, index: int) -> Predictor:
        if not 0 <= index < len(self._predictors):
            raise out_of_range(f"The pool has {len(self._predictors)} predictors, and none at {index}")
        return self._predictors[index]
